"""The sentence so far at a cursor in each format, or None where Foreword is silent."""

import pytest

from foreword import Markup
from foreword.document.sharing import shared_prose
from markup.test_markup import CODE, FILLER, sentence
from typing_aids import offered

INDENTED = "   x = 1\n\n   print(x). Then more\n\n" * 200
LONG_LINE = "Some words that go on. " * 200

DIALECTS = [
    ("!!! note\n\n    This is very impor‸", "This is very"),
    ('!!! tip inline end "A title"\n    This is ‸', "This is"),
    ('??? tip "A good ‸"', "A good"),
    ("!!! no‸", None),
    ("!!! note\n\n        pri‸", None),
    ('=== "Tab"\n\n    This is very impor‸', "This is very"),
    ('=== "Tab"\n\n    !!! note\n\n        This is ‸', "This is"),
    ('=== "Tab"\n\n    ```\n    pri‸', None),
    ("!!! note\n\n" + "    Some more words.\n\n" * 300 + "    This is ‸", "This is"),
    ('<Tabs>\n  <TabItem value="a">\n\n    This is very impor‸', "This is very"),
    ("<A1 />\n<Card\n  go={() => x}\n>\n    <Step>\n\n        This is ‸", "This is"),
    ("<Card>\n\n    Text\n\n</Card>\n\n    pri‸", None),
    ("> [!tip] Before you start\n> ‸", ""),
    ("> [!faq]- Before you ‸", "Before you"),
    ("> [!ti‸", None),
    ("::: {.callout-note}\n‸", ""),
    (":::tip A title\nThe ‸\n:::", "The"),
    ("::: {.callout-no‸", None),
    ("/// note | A title\nThe ‸", "The"),
    ("Please let ==me== ‸", "Please let me"),
    ("If a == b ‸", "If a = = b"),
    ("Thank you {++very++} ‸", "Thank you very"),
    ("Thank you {--so --}{++very ‸", "Thank you very"),
    ("Thank {~~me~>you~~}{>>Is it right?<<} {==very==} ‸", "Thank you very"),
    ("Thank you{>>Is it ‸<<}", "Is it"),
    ("<code-block>x</code-block>\n\nThe ‸", "The"),
    ("<code-block>pri‸</code-block>", None),
    ("import Tabs from '@theme/Ta‸", None),
    ("---\na: b\n---\nimport {\n  Ta‸", None),
    ("export const a = {\n  b: 1,\n\n  pri‸", None),
    ("import A from 'a'\n\nThe ‸", "The"),
    ("We can\nimport Tables and ‸", "We can import Tables and"),
    ("- import Tables and ‸", "import Tables and"),
    ("```\n\nimport Foo\n```\nThe ‸", "The"),
    ("So {/* a pri‸ */}", None),
    (f"{{/*\n{FILLER}pri‸", None),
    ("So {props.na‸", None),
    ("So %%a pri‸%%", None),
    (f"%%\n{FILLER}%%\n\nThe ‸", "The"),
    (f"{{{{< highlight go >}}}}\n{CODE}pri‸", None),
    (f"{{% highlight ruby %}}\n{CODE}{{% endhighlight %}}\nThe ‸", "The"),
    ("Run {{< highlight go >}}pri‸{{< /highlight >}}", None),
    ("{{% note %}}\nThe ‸\n{{% /note %}}", "The"),
    ("#project/ale‸", None),
    ("A line ^blo‸", None),
    ("![a](b.png){wid‸", None),
    ("A [span]{.mark} and ‸", "A span and"),
    (":material-acc‸", None),
    ("We :heart: the ‸", "We the"),
    ("- [>] ‸", None),
    ("- [>] Buy ‸", "Buy"),
    ("#. ‸", None),
    ("#. One\n#. The ‸", "The"),
    ("<div>\nRun `make` and ‸", "Run <code> and"),
    ("<!-- x --> The ‸", "The"),
    ("<!-- x -->The ‸\n\nMore", "The"),
    ("We find^[See [this](url).] that ‸", "We find that"),
    (r"\[Some notes\] on ‸", "Some notes on"),
    ("It rose.[a source](url) ‸", ""),
    ("It rose. [1](url) ‸", ""),
    ("It rose.[[A page]] ‸", ""),
    ("It rose. [[A page]] ‸", ""),
    ("It rose. [The guide](url) ‸", "The guide"),
]
LATEX = [
    (r"\ci‸", None),
    (r"\cite{smi‸}", None),
    (r"\citep[see][p.~3]{a,‸", None),
    (r"See \ref{‸", None),
    (r"See \ref {se‸", None),
    (f"\\newenvironment{{a}}{{{CODE}pri‸", None),
    ("\\def\\a#1{\n\n{b}}\nThe ‸", "The"),
    (r"\label{sec:in‸", None),
    (r"$\eta + \al‸", None),
    (r"So \(a + pri‸", None),
    (r"\begin{ite‸", None),
    (r"\includegraphics[wid‸", None),
    (r"Run \verb|pri‸", None),
    (r"\newcommand\foo[1]{some pri‸", None),
    ("% a pri‸", None),
    (f"% {LONG_LINE}pri‸", None),
    ("He said `no'‸", None),
    ("\\begin{itemize}\n  \\item ‸", None),
    (f"\\documentclass{{article}}\n{FILLER}pri‸", None),
    (f"\\documentclass{{article}}\n{FILLER}\\begin{{document}}\nThe ‸", "The"),
    (f"\\[\n{CODE}pri‸", None),
    (f"\\begin{{align*}}\n{CODE}pri‸", None),
    (f"\\begin{{tikzpicture}}\n{CODE}pri‸", None),
    (f"\\begin{{verbatim}}\n$ {{ {CODE}\\end{{verbatim}}\nThe ‸", "The"),
    ("A stray $ here\n\nThe ‸", "The"),
    (f"A stray \\[ here\n\n{FILLER}\\section{{The ‸", "The"),
    (r"This is impor‸\footnote{A note.}", "This is"),
    (r"We find\footnote{See \emph{this}.} that ‸", "We find that"),
    (r"We find\footnote{See ‸", "See"),
    (r"A \emph{very} \textcolor{red}{good} {\bf and} \href{x}{fine ‸", "A very good and fine"),
    (r"So $a \text{ if } b$ in~\ref{x} by \citet{y} ‸", "So <code> in <code> by <code>"),
    (r"It rose.\cite{a} ‸", ""),
    (r"So \[ x = 1. \] ‸", ""),
    (r"So \begin{equation} \begin{cases} x. \end{cases} + pri‸", None),
    (r"So \begin{equation} \begin{split} x \end{split}, \end{equation} and ‸", "So <code> and"),
    ("It rose.\n\\mine{a}\n‸", ""),
    (r"\section{‸", ""),
    (r"\section*{A title}\label{x} The ‸", "The"),
    (r"\caption[Short]{The ‸", "The"),
    (r"\item[A term] The ‸", "The"),
    (r"a & b \\ The ‸", "The"),
    ("We\n% why\n\\index{x}\nsaid ``‸", "We said “"),
    (r"M\"uller \& Fran\c{c}ois pay 5\% ‸", "Müller & François pay <num>"),
    (r"A \mine{key} or \mine{some ‸", "A <code> or some"),
]
TYPST = [
    ("$a + pri‸", None),
    (f"$\n{CODE}pri‸", None),
    (f"```py\n{CODE}pri‸", None),
    (f"```\n$ [ {CODE}```\nThe ‸", "The"),
    (f"#let f(x) = {{\n{CODE}pri‸", None),
    (f"#let f(x) = {{\n{CODE}}}\nThe ‸", "The"),
    (f"/*\n{FILLER}pri‸", None),
    ("// a pri‸", None),
    ("Run `git pri‸", None),
    ("#fig‸", None),
    ('#image("a pri‸', None),
    ("#figure(capt‸", None),
    ("#set text(si‸", None),
    ("See @smi‸", None),
    ("= Title <int‸", None),
    ("/ ‸", None),
    ("#set text(size: 1pt) \nThe ‸", "The"),
    ('#login(password: "x")\nThe ‸', "The"),
    ('#figure(image("a)"), caption: [The ‸', "The"),
    (f"#note[\n{FILLER}The ‸\n]", "The"),
    ("= A title\nThe ‸", "The"),
    ("+ one\n+ The ‸", "The"),
    ('A *very* _good_ #emph[and] #link("https://a.b")[fine] ‸', "A very good and fine"),
    ("So $x$ in @fig:a by #name ‸", "So <code> in <code> by <code>"),
    ("We find#footnote[A note.] that ‸", "We find that"),
    ("See https://a.org/b and ‸", "See <url> and"),
    ("So $ x = 1. $ ‸", ""),
    (f"A stray #f( here\n\n{FILLER}= The ‸", "The"),
    ("A stray $x here\n\nThe ‸", "The"),
]
RST = [
    ("Run ``make all``. ‸", ""),
    ("Run ``make al‸", None),
    ("See :ref:`the sec‸", None),
    ("See :py:func:`pri‸`", None),
    ("See `pri‸", None),
    ("See `the guide <ht‸", None),
    ("Use |pri‸", None),
    (".. no‸", None),
    (".. _a-tar‸", None),
    (".. |A wrapped\nna‸| image:: a.png", None),
    ("..\n   A pri‸", None),
    (">>> a = 1\npri‸", None),
    ("Like this::\n\n   pri‸", None),
    (f"Like this::\n\n{INDENTED}   pri‸", None),
    (f".. code-block:: python\n\n{INDENTED}   pri‸", None),
    (f".. math::\n\n{INDENTED}The ‸", "The"),
    ("- Like this::\n\n     x\n\n  The ‸", "The"),
    (".. note::\n\n   .. code::\n\n      x\n\n   The ‸", "The"),
    (".. figure:: a.png\n   :alt: a pri‸", None),
    (".. figure:: a.png\n   :width: 1\n\n   The ‸", "The"),
    (".. warning:: The ‸", "The"),
    (":param x: The ‸", "The"),
    (".. admonition:: A title\n   :class: pri‸", None),
    ("A term\n   The ‸", "The"),
    ("A title\n=======\nThe ‸", "The"),
    ("#. ‸", None),
    ("(a) ‸", None),
    ("#. one\n#. The ‸", "The"),
    ("A *very* **good** `and fine <https://a.b>`_ [1]_ ‸", "A very good and fine"),
    ("Read `the fine ‸", "Read the fine"),
    ("So :math:`x` in :ref:`a <b>` ‸", "So <code> in <code>"),
    ("Wait .. and ‸", "Wait … and"),
]
ASCIIDOC = [
    (f"[source,python]\n----\n{CODE}pri‸", None),
    (f"....\n{CODE}....\nThe ‸", "The"),
    (f"////\n{FILLER}pri‸", None),
    ("[source]\npri‸", None),
    ("Text\n\n  pri‸", None),
    ("[sou‸", None),
    (":toc: le‸", None),
    ("// a pri‸", None),
    ("include::cha‸", None),
    ("Run `git pri‸", None),
    ("So stem:[a + pri‸", None),
    ("See <<sec‸", None),
    ("See xref:sec‸", None),
    ("Use {pro‸", None),
    (". ‸", None),
    ("** ‸", None),
    ("== A title\nThe ‸", "The"),
    ("Name\n----\nThe ‸", "The"),
    (".A title\nThe ‸", "The"),
    ("NOTE: The ‸", "The"),
    ("[TIP]\n====\nThe ‸", "The"),
    (". one\n.. The ‸", "The"),
    ("A term:: The ‸", "The"),
    ("|===\n|one a|The ‸", "The"),
    ("A *very* _good_ [.x]#and# https://a.b[fine] <<x,old>> ‸", "A very good and fine old"),
    ('So a++_++b ++[++c++]++ _"`in`"_ `"x"` or C++ ‸', "So a_b [ c ] “ in ” <code> or C++"),
    ("So `x` in <<a>> by {name} ‸", "So <code> in <code> by <code>"),
    ("We findfootnote:[A note.] that ‸", "We find that"),
]
ORG = [
    (f"#+begin_src python\n{CODE}pri‸", None),
    (f"#+BEGIN_EXAMPLE\n{CODE}#+END_EXAMPLE\nThe ‸", "The"),
    ("* A\n:PROPERTIES:\n:ID: pri‸", None),
    ("* A\n:LOGBOOK:\nx\n:END:\nThe ‸", "The"),
    ("* A\nDEADLINE: <2026-01-01 Thu>\nThe ‸", "The"),
    ("* A title :wo‸", None),
    ("#+options: to‸", None),
    ("# a pri‸", None),
    (": pri‸", None),
    ("Run ~git pri‸", None),
    ("Run =git pri‸= now", None),
    ("See [[Some pa‸", None),
    ("See [cite:@smi‸", None),
    ("So $a + pri‸", None),
    (f"\\begin{{equation}}\n{CODE}pri‸", None),
    ("Run src_sh{pri‸", None),
    ("<s‸", None),
    ("It is /very good/‸", None),
    ("** ‸", None),
    ("- [ ] ‸", None),
    ("#+title: The ‸", "The"),
    ("** TODO [#A] The ‸", "The"),
    ("* A title :work:\nThe ‸", "The"),
    ("#+begin_quote\nThe ‸", "The"),
    ("| one | The ‸", "The"),
    ("A *very* /good/ +and+ [[https://a.b][fine]][fn:1] ‸", "A very good and fine"),
    ("So =x= in [[a]] costs $5 or ~3 ‸", "So <code> in <code> costs <num> or <num>"),
    ("We find[fn:: A note.] that ‸", "We find that"),
]
HEADERS = (
    "From: Ann Lee <ann@example.com>\nTo: Priyanka Raman <pr@example.com>\nSubject: Re: A plan\n\n"
)
MAIL = [
    ("To: Pri‸", None),
    ("From: a@b.c\nX-Mailer: one\n pri‸", None),
    ("From: a@b.c\n" + "Received: by some host\n" * 200 + "Cc: pri‸", None),
    ("From: a@b.c\n" + "Received: by some host\n" * 200 + "\nThe ‸", "The"),
    ("From: a@b.c\nSubject: Re: The ‸\nTo: d@e.f\n\nText", "The"),
    (f"{HEADERS}The ‸", "The"),
    ("Note: the ‸", "Note : the"),
    (f"{HEADERS}To: whom it ‸", "To : whom it"),
    (f"{HEADERS}Text\n\nFrom: Bob\nSent: Mon‸", None),
    ("> I look forward\n> ‸", "I look forward"),
    ("> > I look\n> We look\n> forward ‸", "We look forward"),
    ("> I look forward\nThe ‸", "The"),
    (f"From: a@b.c\nContent-Type: text/html\n\n{FILLER}pri‸", None),
    (
        "From: a@b.c\nContent-Transfer-Encoding: quoted-printable\n\nJos=C3=A9 wa=\nits ‸",
        "José waits",
    ),
    (
        "Content-Type: multipart/mixed\n\n--Zq7xKp29vTw4Lm8R\nContent-Type: text/plain\n\nThe ‸",
        "The",
    ),
    ("Content-Type: multipart/mixed\n\n--b1\nContent-Transfer-Encoding: base64\n\npri‸", None),
]
PLAIN = [
    ("> I look forward\n> ‸", "I look forward"),
    ("He wrote\n> we look\n>\n> The ‸", "The"),
    ("> one\n> - The ‸", "The"),
]
TEMPLATE = "; Please enter the message. Lines starting\n; with ';' will be ignored.\n;\n"
COMMIT = [
    (f"Fix\n\n{TEMPLATE}; On pri‸", None),
    ("Fix\n\n; Zeilen, die mit ';' beginnen, werden ignoriert.\n; Auf pri‸", None),
    (f"Fix\n\n{TEMPLATE}" + ";\tmodified: a\n" * 400 + "; pri‸", None),
    (f"Fix\n\n# The ‸\n{TEMPLATE}", "The"),
    ("Fix\n// ------------------------ >8 ------------------------\npri‸", None),
    ("Fix\n\n* Use '*' for it\n* The ‸", "The"),
    ("Signed-off-by: ‸", None),
    (f"Fix\n\n{FILLER}Fixes: abc\nCo-authored-by: An‸", None),
    ("pre-commit: update the ‸", "pre - commit : update the"),
    ("Fix\n\nNote: the ‸", "Note : the"),
]
CASES = {
    Markup.MARKDOWN: DIALECTS,
    Markup.LATEX: LATEX,
    Markup.TYPST: TYPST,
    Markup.RST: RST,
    Markup.ASCIIDOC: ASCIIDOC,
    Markup.ORG: ORG,
    Markup.MAIL: MAIL,
    Markup.PLAIN: PLAIN,
    Markup.COMMIT: COMMIT,
}


@pytest.mark.parametrize(
    ("markup", "marked", "before"),
    [
        pytest.param(markup, marked, before, id=f"{markup.value} {marked[:14]}{marked[14:][-16:]}")
        for markup, cases in CASES.items()
        for marked, before in cases
    ],
)
def test_the_sentence_at_a_cursor(markup, marked, before):
    assert sentence(marked, markup) == before
    assert sentence(marked.replace("\n", "\r\n"), markup) == before


@pytest.mark.parametrize(
    ("markup", "marked", "word"),
    [
        (Markup.MARKDOWN, "Please let ==me== ‸", "know"),
        (Markup.MARKDOWN, "Thank you {++very++} ‸", "much"),
        (Markup.MARKDOWN, "It rose. [[Alice]] sai‸", "said"),
        (Markup.LATEX, r"This is very impor‸\footnote{A note.}", "important"),
        (Markup.PLAIN, "> I look forward\n> ‸", "to"),
        (Markup.MAIL, f"{HEADERS}Hi ‸", "Priyanka"),
        (Markup.MAIL, f"{HEADERS}Dear ‸\n\n> Hi Ann,\n> Is it done?", "Priyanka"),
        (Markup.MAIL, f"{HEADERS}Hi Priyanka,\n\n{FILLER}Best regards,\n‸", "Ann"),
        (Markup.MAIL, f"{HEADERS}Hi Priyanka,\n\nIt is done.\n\nCheers\n‸", "Ann"),
        (Markup.MAIL, f"{HEADERS}It is done.\n\nKind regards,\n\n‸", "Ann"),
        (Markup.MAIL, f"{HEADERS}Thanks ‸", "for"),
        (
            Markup.MAIL,
            'To: "Raman, Priyanka" <pr@example.com>, bob@example.com\n\nHi ‸',
            "Priyanka",
        ),
        (Markup.MAIL, "To: priyanka.raman@example.com\n\nHello ‸", "Priyanka"),
        (Markup.MAIL, "To: =?utf-8?q?Dr=2E_Zo=C3=AB_Lee?= <z@example.com>\n\nHi ‸", "Zoë"),
        (
            Markup.MAIL,
            "Hi ‸\n\nOn Mon, 5 Jan 2026 at 10:02, Priyanka R <p@x.org> wrote:\n",
            "Priyanka",
        ),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_the_first_suggestion(predictor, markup, marked, word):
    assert offered(predictor, marked, markup)[0] == word


def test_no_name_is_offered_without_the_escape_that_it_needs(predictor):
    assert "R&D" not in offered(predictor, r"Our R\&D team and their R\&D lab. In R‸", Markup.LATEX)


def test_the_names_in_headers_are_not_learned():
    shared = "".join(shared_prose([f"{HEADERS}Hi all,\n\nRegards,\nMe"], Markup.MAIL))
    assert "plan" in shared
    assert "Priyanka" not in shared and "Ann" not in shared


SECTIONS = {
    Markup.LATEX: ("\\section{%s}\n", "\\subsection{%s}\n"),
    Markup.TYPST: ("== %s\n", "=== %s\n"),
    Markup.RST: ("==========\n%s\n==========\n\n", "%s\n==========\n\n"),
    Markup.ASCIIDOC: ("== %s\n", "=== %s\n"),
    Markup.ORG: ("* %s\n", "** %s\n"),
}


@pytest.mark.parametrize("markup", SECTIONS)
@pytest.mark.parametrize("title", ["Passwords", "Accounts"])
def test_a_section_about_credentials_ends_at_the_next_of_its_rank(markup, title):
    section, subsection = SECTIONS[markup]
    text = f"We met Quillmere.\n\n{section % title}{subsection % 'Bank'}{FILLER}# x\n\n"
    text += f"It is Snorvel now.\n\n{section % 'Travel'}We met Varnholt.\n"
    shared = "".join(shared_prose([text], markup))
    assert "Snorvel" not in shared
    assert "Quillmere" in shared and "Varnholt" in shared


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (Markup.LATEX, r"\textbf{Key}: Snorvel is it"),
        (Markup.LATEX, r"Router key & Snorvel \\"),
        (Markup.LATEX, "Site & Password \\\\\n\n\\hline\na & b \\\\\n\nbank & Snorvel \\\\"),
        (Markup.LATEX, "Passwords\n\n\\begin{itemize}\n\\item a b\n\n\\item Snorvel it is"),
        (Markup.LATEX, f"\\title{{Passwords}}\n\n{FILLER}It is Snorvel."),
        (Markup.TYPST, "#table(columns: 2, [Key], [Snorvel])"),
        (Markup.TYPST, "#table(\n  [Site], [Password],\n\n  [a], [b],\n\n  [c], [Snorvel])"),
        (Markup.RST, ":Key: Snorvel it is"),
        (Markup.RST, ".. list-table::\n\n   * - Password\n\n   * - a\n\n   * - Snorvel"),
        (Markup.ASCIIDOC, "|===\n|Site |Password\n\n|a |b\n\n|bank |Snorvel\n|==="),
        (Markup.ASCIIDOC, "Logins:\n\n. a b\n\n. The bank has Snorvel."),
        (Markup.ORG, "- /key/ :: Snorvel it is"),
        (Markup.ORG, f"#+title: Passwords\n\n{FILLER}It is Snorvel."),
        (Markup.MAIL, "Subject: Your new password\n\nIt is Snorvel now."),
        (Markup.MAIL, "> Use the recovery\n> code Snorvel for it"),
        (Markup.MAIL, "Content-Transfer-Encoding: quoted-printable\n\nThe pas=\nsword is Snorvel."),
        (
            Markup.MARKDOWN,
            '!!! note "Passwords"\n\n    The bank has Foo.\n\n    The mail has Snorvel.',
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_secret_in_a_formats_own_shapes_stays_in_its_document(markup, text):
    assert "Snorvel" not in "".join(shared_prose([text], markup))
