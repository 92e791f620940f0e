"""Where a cursor is in prose, and which words stand before it there."""

import pytest

from foreword import Markup
from foreword.document.cursor import find_cursor, read_tokens
from foreword.text.tokens import BOUNDARY
from typing_aids import at_cursor

FILLER = "Some words that fill the page, so that it is cut into several passages.\n\n" * 12
CODE = "x = 1\n\nprint(x)\n\n" * 300
SCISSORS = "# ------------------------ >8 ------------------------\n"


def sentence(marked, markup=Markup.MARKDOWN):
    """The tokens of the sentence so far, or None where Foreword is silent."""
    document, offset = at_cursor(marked, markup)
    document.read()
    cursor = find_cursor(document, offset)
    state = document.state_at(document.find(offset)[0])
    tokens = cursor and read_tokens(cursor, markup, state.markup)
    return tokens and " ".join(tokens[0]).rpartition(BOUNDARY)[2].strip()


@pytest.mark.parametrize(
    "marked",
    [
        "```\npri‸\n```",
        "~~~py\npri‸",
        "````\n```\npri‸",
        f"```\n{CODE}pri‸",
        "- item\n\n  ```\n" + "  x = 1\n" * 900 + "  pri‸",
        "> ```\n> pri‸",
        "Text\n\n    pri‸",
        "Run `pri‸` now",
        "Run `git pri‸",
        "Run ``a ` pri‸",
        "So $a + pri‸$ holds",
        "So $a + pri‸",
        "So $pri‸",
        "$$\na\n\npri‸\n$$",
        f"$$\n{CODE}pri‸",
        "See https://example.org/pri‸",
        "See <https://example.org/pri‸>",
        "Write to ann@pri‸",
        "See [this](pri‸)",
        "See [this](docs/a b pri‸",
        'See [this](url "pri‸")',
        "See [this][pri‸",
        "[label]: pri‸",
        "A note[^pri‸",
        "A <span pri‸>",
        'A <a href="x" pri‸',
        "<div\n  pri‸",
        "A <code>git pri‸",
        "<!-- pri‸ -->",
        f"<!--\n{FILLER}pri‸",
        f"<script>\n{CODE}pri‸",
        "---\ntitle: pri‸\n---\n",
        "---\ntitle: pri‸",
        "---\r\ntitle: a pri‸\r\n---\r\n",
        "\ufeff+++\ntitle = pri‸",
        "{{< ref pri‸",
        r"So \( x + pri‸ \) holds",
        r"So \[ x + pri‸",
        "\\begin{equation}\nx + pri‸\n\\end{equation}",
        r"An \alp‸",
        "See [[Some page pri‸",
        "A tag #pri‸",
    ],
    ids=lambda marked: marked[:12] + marked[-16:],
)
def test_silent_outside_prose(marked):
    assert sentence(marked) is None


@pytest.mark.parametrize(
    ("marked", "before"),
    [
        ("```\ncode\n```\nNow pri‸", "Now"),
        (f"```\n{CODE}```\n\nNow pri‸", "Now"),
        (f"<!--\n{FILLER}-->\n\nNow pri‸", "Now"),
        (f"$$\n{CODE}$$\n\nNow pri‸", "Now"),
        ("---\ntitle: x\n---\nNow pri‸", "Now"),
        ("---\n\nNow pri‸", "Now"),
        ("A stray ` here\n\nNow pri‸", "Now"),
        ("An escaped \\` and pri‸", "An escaped and"),
        ("Run `git add` and ‸", "Run <code> and"),
        ("So $a + b$ is ‸", "So <code> is"),
        ("It costs $5 and ‸", "It costs <num> and"),
        ("From $5 up ‸ ($9)", "From <num> up"),
        ("Set $HOME to ‸", "Set HOME to"),
        ("A *very* **good ‸", "A very good"),
        ("Read [the fine](url) ‸", "Read the fine"),
        ("Read [the fine ‸](url)", "Read the fine"),
        ("Read [the fine ‸", "Read the fine"),
        ("A <b>bold</b> <!-- x --> ‸", "A bold"),
        ("<details>\n<summary>Click to ‸", "Click to"),
        ("# A heading\nThe ‸", "The"),
        ("Text\n## The ‸", "The"),
        ("- one thing\n- and ‸", "and"),
        ("- one\n    - two\n        - and ‸", "and"),
        ("- one\n" + "    - two more\n" * 400 + "    - and ‸", "and"),
        ("- [x] Buy ‸", "Buy"),
        ("Text\n> we\n> said ‸", "we said"),
        ("| a | b |\n|---|---|\n| one | the ‸", "the"),
        ("a hard\nwrapped ‸", "a hard wrapped"),
        ("[^1]: See ‸", "See"),
        ("[^1]: One.\n\n    See ‸", "See"),
        ('!!! note "Title"\n\n    See ‸', "See"),
        ("---\nDear all, see ‸", "Dear all , see"),
        ("Rated $$ at $/kg and ‸", "Rated at <code> and"),
        ("Dinner was $$ at most.\n\nThe soup ‸\n\nLunch was $$ too.", "The soup"),
        ("Use the <code> tag.\n\nThe soup ‸\n\nEnd with the </code> tag.", "The soup"),
        ("I don`t ‸", "I don't"),
        (r"So \(x\) is [[Page|the page]] ‸", "So <code> is the page"),
    ],
    ids=lambda text: text[:12] + text[-16:],
)
def test_context_in_markdown(marked, before):
    assert sentence(marked) == before


@pytest.mark.parametrize("markup", Markup)
@pytest.mark.parametrize(
    "marked",
    [
        "- ‸",
        "a\n  * ‸",
        "1. ‸",
        "- [ ] ‸",
        "- [/] ‸",
        "- > ‸",
        "a. ‸",
        "1.1 ‸",
        "a\n  ‸",
        "don‸'t",
        "done.‸",
        "a,‸",
        "3r‸",
    ],
)
def test_silent_where_no_word_belongs(marked, markup):
    assert sentence(marked, markup) is None


@pytest.mark.parametrize("marked", ["a (‸", 'a "‸', "a “‸", "a—‸", "long-‸", "a\n‸", "‸", "a ‸."])
def test_a_word_may_start(marked):
    assert sentence(marked, Markup.PLAIN) is not None


@pytest.mark.parametrize(
    ("marked", "before"),
    [
        ("Fix the ‸\n# comment", "Fix the"),
        ("Fix\n\n# Please pri‸", None),
        ("Fix\n# comment\nand ‸", "and"),
        (f"Fix\n{SCISSORS}diff --git a/x b/x\n+pri‸", None),
        (f"Fix\n{SCISSORS}{CODE}pri‸", None),
        ("Fix `pri‸", None),
        (f"Fix\n\n```\n{CODE}pri‸", None),
    ],
    ids=lambda text: str(text)[-24:],
)
def test_commit_messages(marked, before):
    assert sentence(marked, Markup.COMMIT) == before
