import pytest

import pinochle as pn
from pinochle._support.decoding import Decoder, decode

TEXT = "# José’s table\ntarget = 350\n"
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=ascii)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_decodes_what_editors_save(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding), "file", 1000, pn.RulesError) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "spreadsheet"),
        (b"{\\rtf1 target}", "rich text"),
        (bytes(64), "binary"),
        (b"a\n" * 200 + b"\0", "line 201"),
        (TEXT.encode("utf-16")[:-1], "UTF-16"),
        (b"\x81\x8d", "save it as UTF-8"),
        (b"a" * 1001, "limit of 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_names_why_a_file_is_not_text(data, cause):
    with pytest.raises(pn.RulesError, match=cause):
        decode(data, "file", 1000, pn.RulesError)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", "Zoë", "a = 1\n" * 50_000 + "Zoë\n"], ids=["letter", "name", "far down"]
)
def test_one_letter_is_enough_to_judge_by(text, encoding):
    assert decode(text.encode(encoding), "file", 10**6, pn.RulesError) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stream_is_judged_by_its_first_block_that_is_not_ascii(encoding):
    decoder = Decoder("file", pn.RulesError)
    assert (decoder.decode(b"Ann\n"), decoder.encoding) == ("Ann\n", None)
    assert (decoder.decode("Zoë\n".encode(encoding)), decoder.encoding) == ("Zoë\n", encoding)


def test_nothing_is_tried_after_the_judgement():
    decoder = Decoder("file", pn.RulesError)
    decoder.decode("Zoë\n".encode())
    with pytest.raises(pn.RulesError, match="not valid UTF-8 at byte 7"):
        decoder.decode("Zoë\n".encode("cp1252"))
