import gzip
import mailbox
from collections import Counter
from email.message import EmailMessage

import pytest

from building.corpora import offered_words
from foreword.build import build_model
from foreword.build.mailboxes import read_mail
from foreword.build.replies import own_text
from foreword_server.cli import main

OWN = "The café opens at nine, and we shall all be there in good time for the first of the talks."


def mail(body=OWN, subject="Re: Plans", **options):
    message = EmailMessage()
    message["From"], message["To"] = "Ann <ann@example.org>", "Quillmere <q@example.org>"
    message["Subject"] = subject
    message.set_content(body, **options)
    return message


def save(path, *messages):
    box = mailbox.mbox(path)
    for message in messages:
        box.add(message)
    box.close()
    return path


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 4 Jan 2021 at 09:00, Tom <t@example.org> wrote:\n\n> Theirs\n>> Older",
        "On Mon, Jan 4, 2021 at 9:00 AM Tom Long <\nt@example.org>\nwrote:\n> Theirs",
        "On Monday, January 4, 2021, Tom wrote:\n\nTheirs, without marks",
        "Am 04.01.21 um 09:00 schrieb Tom:\n> Theirs",
        "Tom <t@example.org> writes:\n\n> Theirs",
        "> On 4 Jan 2021, at 09:00, Tom wrote:\n>\n> Theirs",
        "-- \nAnn Lee, Head of Tea",
        "--  \nAnn Lee, Head of Tea",
        "Sent from my iPhone",
        "-----Original Message-----\nTheirs",
        "---------- Forwarded message ---------\nTheirs",
        "From: Tom\nSent: Monday\nTo: Ann\nSubject: Plans\n\nTheirs",
        "Von: Tom\nGesendet: Montag\nAn: Ann\n\nTheirs",
    ],
)
def test_quotes_attributions_and_signatures_go(rest):
    assert own_text(f"{OWN}\n\n{rest}\n") == OWN


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("Tom wrote:\n> One\nYes.\n\n> Two\n\nNo.", "Yes.\n\nNo."),
        ("The manual says:\n> Theirs\nSo it is.", "The manual says:\n\nSo it is."),
        ("Kind regards,\nAnn Lee\nHead of Tea\n\nThis is confidential.", "Kind regards,\nAnn Lee"),
        ("Thanks,\nAnn\n\nPS Bring milk.", None),
        ("Thanks,\nthat will do.\nSee you.", None),
        ("On the whole I like what she wrote:\nit is short.", None),
        ("Date: Monday\nTo: be decided\n\nCome along.", None),
    ],
)
def test_what_the_sender_wrote_stays(body, own):
    assert own_text(body) == (own or body)


@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1", "iso-8859-2", "macintosh"])
def test_any_charset_and_transfer_encoding(tmp_path, charset, cte):
    message = mail(subject="Über tea", charset=charset, cte=cte)
    (path := tmp_path / "a.eml").write_bytes(message.as_bytes().replace(b"\n", b"\r\n"))
    assert list(read_mail(path)) == [f"Über tea\n\n{OWN}"]


def test_flowed_text_is_joined_as_it_says(tmp_path):
    header = "Content-Type: text/plain; format=flowed; delsp=yes\n\n"
    body = "It is wonder \nful and  \nnew.\n From here.\n-- \nHead of Tea"
    (path := tmp_path / "a.eml").write_text(header + body)
    assert list(read_mail(path)) == ["It is wonderful and new.\nFrom here."]


def test_a_mailbox_gives_each_plain_body_once(tmp_path):
    full, dropped = mail(), Counter()
    full.add_alternative("<p>Markup</p>", subtype="html")
    full.add_attachment("Attached", filename="a.txt")
    full.add_attachment(mail("Forwarded"))
    full.add_attachment(bytes(3_000_000), "application", "pdf")
    others = [mail("<p>Markup</p>", subtype="html"), mail("a\0b"), mail("From here on.\nNote: no.")]
    path = save(tmp_path / "a.mbox", full, *others)
    assert list(read_mail(path, dropped=dropped)) == [OWN, "From here on.\nNote: no."]
    assert list(dropped.values()) == [1, 1]
    assert [text for n in range(3) for text in read_mail(path, (n, 3))] == list(read_mail(path))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ["From - Mon Jan 04 09:00:00 2021", "From ", "From a@b.org"])
def test_mailboxes_as_different_programs_write_them(tmp_path, separator, newline):
    text = "\ufeff" + f"{separator}\nSubject: Re: Plans\n\n{OWN}\n\n" * 2
    (path := tmp_path / "a.mbox").write_bytes(text.replace("\n", newline).encode())
    assert list(read_mail(path)) == [OWN, OWN]


@pytest.mark.parametrize("name", ["Sent", "a.mbox.gz", "Sent.mbox/mbox", "cur/17.host,S", "a.EML"])
def test_a_build_reads_mail_under_any_of_its_names(tmp_path, name):
    message = mail(f"{OWN}\n\nThe wifi password is Snorkelwombat\n\n> Theirs\n")
    is_single = name.endswith(("S", "EML"))
    data = message.as_bytes() if is_single else save(tmp_path / "box", message).read_bytes()
    (path := tmp_path / "mail" / name).parent.mkdir(parents=True)
    path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    named = path if name in ("Sent", "cur/17.host,S") else tmp_path / "mail"
    words = {word.lower() for word in offered_words(build_model([named]))}
    assert words == set(OWN.lower().replace(",", "").rstrip(".").split())


def test_the_report_counts_mail_in_html_alone(tmp_path, capsys):
    path = save(tmp_path / "a.mbox", mail(), mail("<p>Markup</p>", subtype="html"))
    main(["build", str(path), "-o", str(tmp_path / "a.npz")])
    assert "in HTML alone: 1" in capsys.readouterr().out
