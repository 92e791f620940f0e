"""What may cross from one document to another."""

import random

import pytest

from foreword import Document, Markup, Predictor
from foreword.document.sharing import shared_prose
from random_edits import random_text
from typing_aids import ghost, offered

FILLER = "This is some other text, which is about the weather and nothing else.\n\n"
ROWS = "".join(f"| site {n} | jane | none |\n" for n in range(300))
PHRASE = "apple river candle window garden silver pencil ocean forest mirror ladder thunder"
SECRETS = [
    "The wifi password is Snorvel",
    "Snorvel is the password for the shed.",
    "Password:\nSnorvel",
    "**Password**\n\nSnorvel, as I said.",
    "Here is the passphrase for the disk.\n\nSnorvel",
    "pass: Snorvel",
    "PIN: Snorvel (front door)",
    "Router key - Snorvel",
    "The code for the gate is Snorvel.",
    "Wi‑Fi: Snorvel",
    "Das Passwort lautet Snorvel.",
    "Пароль: Snorvel",
    "Log in with jane and Snorvel.",
    "dbPassword Snorvel",
    "P/W: Snorvel",
    "Mother's maiden name: Snorvel",
    "The laptop unlocks with Snorvel.",
    "Netflix: jane@example.com / Snorvel",
    "Mail\njane@example.com\nSnorvel",
    "Router admin / Snorvel",
    "Netflix: Snorvel#1",
    "## Passwords for work\n\n### Bank\n\nIt is Foo.\n\n### Mail\n\nIt is Snorvel now.",
    "Passwords\n=========\n\nThe bank one is Foo.\n\nThe mail one is Snorvel.",
    "**Login details**\n\nThe bank one is Foo.\n\nThe mail one is Snorvel.",
    "curl -u jane:Snorvel",
    "mysql -u root -p Snorvel",
    "REDIS_AUTH='Snorvel'",
    "export DB = Snorvel",
    "Try Snorvel77 there.",
    "Try Snorvelé77 there.",
    "| Site | User | Password |\n|---|---|---|\n| bank | jane | Snorvel |",
    f"| Site | User | Password |\n|---|---|---|\n{ROWS}| bank | jane | Snorvel |",
    "- Snorvel\n\n- That is the password",
    "Logins\n\n- bank\n\n  It is Snorvel now.",
    f"# Passwords\n\n## Bank\n\n{FILLER * 40}It is Snorvel now.",
    f"{FILLER * 3}{'Some more. ' * 4}The password:\n\nSnorvel, as I said.",
]


@pytest.mark.parametrize("markup", [Markup.PLAIN, Markup.MARKDOWN])
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("secret", SECRETS, ids=lambda text: text[-30:])
def test_a_secret_stays_in_its_document_and_a_name_beside_it_does_not(
    predictor, secret, newline, markup
):
    text = f"We met Quillmere.\n\n{secret}\n\n# Next\n\nWe met Varnholt.\n".replace("\n", newline)
    assert "norvel" not in "".join(shared_prose([text], markup))
    with predictor.opened(Document(text, markup)):
        assert "norvel" not in " ".join(offered(predictor, "Then Snorv‸"))
        assert offered(predictor, "Then Quillm‸")[0] == "Quillmere"
        assert offered(predictor, "Then Varnh‸")[0] == "Varnholt"


@pytest.mark.parametrize("markup", Markup)
def test_no_format_lets_a_secret_out(markup):
    # Markdown's headings are none in most formats.
    for secret in (secret for secret in SECRETS if "# " not in secret):
        assert "norvel" not in "".join(shared_prose([f"A start.\n\n{secret}\n"], markup)), secret


@pytest.mark.parametrize(
    "text",
    [
        "The key point is that Varnholt will pass by, as a token of thanks.",
        "The code is too slow, says Varnholt, and the secret is to wait.",
        "The password is in the safe.\n\nWe met Varnholt there.",
        "Password: hidden\n\nAsk Varnholt about it",
        "# Login page redesign\n\nIt is late.\n\nAsk Varnholt.",
        "Owner: Varnholt",
        "I reset my password.\n\nThen we met Varnholt for lunch.",
        "Write to ann@example.com about Varnholt today.",
    ],
)
def test_ordinary_text_crosses(text):
    assert "Varnholt" in "".join(shared_prose([text], Markup.MARKDOWN))


@pytest.mark.parametrize(
    "label", ["Recovery phrase: ", "Recovery phrase:\n\n", "Ledger\n\n", "Mine: "]
)
def test_a_recovery_phrase_is_not_replayed(predictor, label):
    asking = "Recovery phrase: apple river ‸"
    alone = offered(predictor, asking), ghost(predictor, asking)
    with predictor.opened(Document(f"{label}{PHRASE}\n\n" * 2)):
        assert (offered(predictor, asking), ghost(predictor, asking)) == alone


def test_a_commits_diff_stays_in_the_commit(predictor):
    with predictor.opened(Document("Fix\n\ndiff --git a/x b/x\n+Quillmere\n", Markup.COMMIT)):
        assert "Quillmere" not in offered(predictor, "Then Quillm‸")


@pytest.mark.parametrize("distance", [0, 500])
@pytest.mark.parametrize(
    ("line", "is_private"), [("Ask Quillmere.", True), ("Ask Quillmere for the password.", False)]
)
def test_what_may_not_cross_still_teaches_its_own_document(english, line, is_private, distance):
    predictor = Predictor(english)
    document = Document(f"{line}\n\nThat is all.\n\n{FILLER * distance}Then Quillm")
    predictor.writer.open(document, is_private=is_private)
    for _ in range(2):
        predictor.catch_up()
        assert predictor.complete(document, len(document))[1][0].word == "Quillmere"
        predictor.catch_up()
        assert "Quillmere" not in offered(predictor, "Then Quillm‸")


@pytest.mark.parametrize("seed", range(5))
def test_a_stream_is_read_as_an_open_document_is(seed):
    rng = random.Random(seed)
    text = "".join(random_text(rng, 300) + rng.choice(SECRETS) for _ in range(10))
    cuts = sorted(rng.sample(range(len(text)), 8))
    blocks = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    document = Document(text, Markup.MARKDOWN)
    document.read()
    assert list(shared_prose(blocks, Markup.MARKDOWN)) == [p.shared for p in document.passages]
