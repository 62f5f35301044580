import sys

import pytest

from sweepcore import BoardError
from sweepcore.formats import decode, read_board
from sweepcore.formats._encoding import decode_name

TEXT = "Niveau débutant\r\n\u201cEM\u201d\r\n"
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-be",
    "cp1252",
]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_encoding_is_told_from_the_bytes(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT
    assert read_board(TEXT.encode(encoding)) == (b"EM", 1, 2)
    assert read_board("M".encode(encoding)) == (b"M", 1, 1)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Ђурђево поле", "cp1251"),
        ("扫雷", "gbk"),
        ("初级", "gbk"),
        ("高级", "gbk"),
        ("上級", "cp932"),
        ("初級", "cp932"),
    ],
)
def test_a_title_may_be_in_any_windows_code_page(title, encoding):
    assert read_board(f"{title}\nE,M\n".encode(encoding)) == (b"EM", 1, 2)


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_file_may_mix_utf_8_and_a_code_page(mark):
    data = mark + "Débutant\n".encode("cp1252") + "E\xa0M\n".encode()
    assert (decode(data), read_board(data)) == ("Débutant\nE\xa0M\n", (b"EM", 1, 2))


@pytest.mark.parametrize(
    "row", ["\xb7\xd7\xb7", "\xb7\xd7E", "\xb7 \xd7 \xb7", "\xb7\xb7\xd7\xb7", "\xb7\xd7\u2022"]
)
def test_a_row_of_signs_is_not_taken_for_such_a_title(row):
    with pytest.raises(BoardError, match="line 1, column 1: "):
        read_board(f"{row}\nEEM\n")


def test_a_string_loses_its_byte_order_mark():
    assert decode("\ufeffEM") == "EM"


def test_text_cut_off_inside_a_character_is_an_error():
    with pytest.raises(BoardError, match="byte 4: the file starts as UTF-16 text but is damaged"):
        decode("EM".encode("utf-16")[:-1])


def test_a_lone_surrogate_is_a_bad_letter():
    with pytest.raises(BoardError, match="line 1, column 2: "):
        read_board("E\ud800")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gb18030", ["王嘉宁", "Li 王", "李", "扫雷高手"]),
        ("cp1252", ["René", "Jürgen", "Müller", "Éric", "François", "Søren Ågård"]),
        ("utf-8", ["李", "é", "Иван", "Łukasz", "\U0001f4a3", "\1é"]),
    ],
)
def test_a_name_may_be_in_a_code_page(encoding, names):
    pytest.importorskip("chardet")
    assert [decode_name(name.encode(encoding)) for name in names] == names


def test_without_the_extra_a_name_is_utf_8(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert decode_name("李 ".encode() + b"Ren\xe9") == "李 Ren\ufffd"
