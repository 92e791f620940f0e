"""Takes out of a mail's body what its sender did not write for it: quotes and the signature."""

import re

_LABEL = (
    r"\*?(?:from|sent|date|to|cc|subject|von|gesendet|datum|an|betreff|de|envoyé|à|objet|enviado"
    r"|para|asunto|van|verzonden|aan|onderwerp)[ \xa0]?:.*\n"
)
_REST_IS_NOT_OWN = re.compile(
    rf"""^(?: --[ \t\xa0]*$
       | [ \t]*-{{2,}}[ ]?[\w' ’]*(?:message|nachricht|mensaje|bericht|forwarded)[^\n-]*-{{2,}}[ ]*$
       | begin[ ]forwarded[ ]message:
       | (?:{_LABEL}(?:[ \t<].*\n){{0,9}}){{3}}
       | (?:sent[ ]from[ ](?:my|mail|outlook|yahoo|proton)|get[ ]outlook[ ]for)\b.{{0,60}}$
       | -----BEGIN[ ]PGP[ ](?:MESSAGE|SIGNATURE)
       # An attribution, after which the other's text has no marks.
       | on[ ](?=.{{0,40}}\d).{{0,200}}(?:\n.{{0,200}})?\bwrote:[ ]*$(?!\s*>)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# What follows the name under a farewell is a signature too, though nothing marks it.
_SIGNED = re.compile(
    r"^(?i:(?:\w+ ){0,2}(?:regards|thanks|thank you|best|cheers|wishes|sincerely|yours)),?[ \t]*\n"
    r"\n?[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w.'’-]*){0,2}[ \t]*\n(?!\s*P\.?S\b)",
    re.MULTILINE,
)
_QUOTED = re.compile(r"[ \t]{0,4}>")
_ATTRIBUTION = re.compile(
    r"\S@\S|\d:\d\d|\b(?:wrote|writes|quoting|schrieb|a écrit|escribió|schreef|skrev|ha scritto)\b",
    re.IGNORECASE,
)
_DATED = re.compile(r"(?:On|Am|Le|El|Op|Il|Den|Em) .{0,40}\d")


def own_text(body: str) -> str:
    """`body` has LF line ends. A quote leaves a paragraph's end in its place."""
    if end := _REST_IS_NOT_OWN.search(body):
        body = body[: end.start()]
    kept: list[str] = []
    is_in_quote = False
    for line in body.split("\n"):
        if _QUOTED.match(line):
            if not is_in_quote:
                _drop_attribution(kept)
                kept.append("")
            is_in_quote = True
        elif line.strip() or not is_in_quote:
            kept.append(line)
            is_in_quote = False
    text = "\n".join(kept)
    return (text[: signed.end()] if (signed := _SIGNED.search(text)) else text).strip()


def _drop_attribution(lines: list[str]) -> None:
    """From the end of the lines before a quote. A long one is wrapped."""
    while lines and not lines[-1].strip():
        lines.pop()
    if not lines or not lines[-1].rstrip().endswith(":"):
        return
    n_lines = next((n for n in (1, 2, 3) if n <= len(lines) and _DATED.match(lines[-n])), 1)
    if _ATTRIBUTION.search(" ".join(lines[-n_lines:])):
        del lines[-n_lines:]
