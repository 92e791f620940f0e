import pytest

from foreword import ForewordError
from foreword.text.files import read_text

TEXTS = [
    "Zoë\n",
    "café",
    "Ça a été à côté.",
    "¿Qué? ¡Sí! €5 ½ ™",
    "It’s “late” – très tard\r\n",
    "{{$$}} ### é ||| ^^^",
    "",
]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "note").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "note") == text


@pytest.mark.parametrize("data", ["plain words".encode("utf-16-le"), bytes(range(256))])
def test_what_is_not_text_is_refused_by_name(tmp_path, data):
    (tmp_path / "odd name.txt").write_bytes(data)
    with pytest.raises(ForewordError, match=r"odd name\.txt is not text"):
        read_text(tmp_path / "odd name.txt")
