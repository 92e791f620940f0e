"""Seeded awkward text, and an editor's view of it worked out the slow and obvious way."""

import re

PIECES = [
    *["the", "a", "of", "Quillmere", "long-term", "didn’t", "colour", "report", "said", "we"],
    *[" "] * 12,
    *["\n", "\n", "\n\n", "\r\n", "\r", "\f", "\u2028", "\u0085", "\t"],
    *["😀", "e\u0301", "é", "語", ". ", ", ", "`", "\n```\n", "\n- ", "\n> ", "<!--", "-->", "$$"],
]
# What opens and closes each format's blocks and spans. `·` is a space, and `⏎` a line break.
_SYNTAX = {
    "markdown": r"""⏎!!!·note⏎ ⏎···· ⏎<Tab>⏎ ⏎</Tab>⏎ ⏎:::·x⏎ ⏎>·[!tip]· {>> <<} == { } %% {/* */}
        ⏎{{<·highlight·>}}⏎ ⏎{{<·/highlight·>}}⏎ ⏎⏎import·A [[ ]] [ ]( ) .[ #a ^a""",
    "latex": r"""$ \[ \] { } [ ] % \\ \emph{ \footnote{ \cite{ \section{ \item[ \x \verb| \'e
        \url{ \begin{verbatim} \end{verbatim} \begin{align} \end{align} \documentclass
        \begin{document}""",
    "typst": r"""$ #f( ) ) [ ] ] #{ } " // /* */ #let·x·= ; #footnote[ #emph[ @a <a> ⏎=· \ *""",
    "rst": r"::⏎⏎··· ⏎··· ⏎..·code::· ⏎..·note::· ⏎..· :ref:` `` <a>`_ * | ⏎>>>· ⏎====⏎",
    "asciidoc": r"""⏎----⏎ ⏎....⏎ ⏎[source]⏎ ⏎--⏎ ⏎//· ⏎==· footnote:[ link:a[ ] <<a, >> + | {a}
        [[ ]] ⏎.· ⏎⏎· stem:[""",
    "org": r"""⏎#+begin_src· ⏎#+end_src ⏎:LOGBOOK:⏎ ⏎:END:⏎ ⏎*· [[ ][ ]] [fn:: ] ·~ ·= $ \[ \] ⏎#·
        ⏎DEADLINE:· |""",
    "mail": r"""⏎From:·Ann·<a@b.c>⏎ ⏎To:·Bob⏎ ⏎Subject:· ⏎--b1⏎ Content-Type:·text/html⏎ ⏎>· =⏎ =C3
        Content-Transfer-Encoding:·quoted-printable⏎ ⏎Hi·text ⏎--·⏎""",
    "commit": "⏎#· ⏎;· ';' ⏎Signed-off-by:· ⏎>·",
    "plain": "⏎>· >",
}
UNIT_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def pieces_of(markup):
    syntax = _SYNTAX[markup.value].split()
    return PIECES + [piece.replace("·", " ").replace("⏎", "\n") for piece in syntax]


def random_text(rng, n_pieces, pieces=PIECES):
    return "".join(rng.choices(pieces, k=n_pieces))


def random_offset(rng, text):
    """Editors never put a cursor between CR and LF."""
    offset = rng.randint(0, len(text))
    return offset - (offset > 0 and text[offset - 1 : offset + 1] == "\r\n")


def random_edit(rng, text, pieces=PIECES):
    start = random_offset(rng, text)
    reach = rng.choice([0, 0, 3, 40, 900])
    end = start + random_offset(rng, text[start : start + reach])
    end += text[end - 1 : end + 1] == "\r\n"
    return start, end, random_text(rng, rng.choice([0, 1, 1, 5, 300]), pieces)


def position_of(text, offset, encoding):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    codec, unit = UNIT_CODECS[encoding]
    return len(lines) - 1, len(lines[-1].encode(codec)) // unit


def offset_of(text, line, column, encoding):
    start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))][line]
    codec, unit = UNIT_CODECS[encoding]
    return start + len(text[start:].encode(codec)[: column * unit].decode(codec))
