from unicodedata import normalize

import pytest

from fogwalk.language.recipe import Recipe, TextRun
from fogwalk.language.texts import decode

PROSE = (
    "“It’s a naïve café,” she said — and left.\n\n"
    "The waiter, who had heard worse, cleared the table and went home through the rain.\n"
) * 8


def read_text(*file):
    return decode(*file).text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert read_text("a.txt", PROSE.replace("\n", line_end).encode(encoding)) == PROSE


@pytest.mark.parametrize(
    "text",
    [
        "🙂🙃😀🎉 ∑∫√ →← " * 80,
        "┌──┬──┐\n│é#│§¶│\n└──┴──┘\n" * 40,
        "x[0]={a:b};#@$%^&*~é|\\\x1b[0m\n" * 40,
        "<meta charset=iso-8859-1> Zoë\n" * 40,
        "aЖ中ب한ΩÀÉÎõü" * 80,
    ],
)
def test_utf_8_that_is_no_language_is_still_utf_8(text):
    assert read_text("a.txt", text.encode()) == text


def test_choosing_utf_8_reads_past_stray_bytes_and_counts_them():
    content = "café �".encode() + b" it\x92s \xff\xfe" + PROSE.encode()
    decoded = decode("a.txt", content, "utf-8")
    assert decoded == (f"café � it�s ��{PROSE}", "utf-8", 3)
    assert decoded.damage.startswith("3 bytes were unreadable")
    with pytest.raises(ValueError, match="not utf-8 text: 60 of its bytes"):
        decode("a.txt", "привет ".encode("cp1251") * 10, "utf-8")
    assert not decode("a.txt", PROSE.encode(), "utf-8").damage


def test_accents_have_one_spelling_and_an_encoding_can_be_named():
    assert read_text("a.txt", normalize("NFD", PROSE).encode()) == PROSE
    assert read_text("a.txt", "Żółć gęślą".encode("iso-8859-2"), "iso-8859-2") == "Żółć gęślą"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"%PDF-1.7 words", "a PDF"),
        (b"PK\x03\x04words", "Word document"),
        (b"PK\x03\x04chat.txt", "Unzip it"),
        (b"{\\rtf1 words}", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 9, "not plain text"),
        (b"a" * 20_000_001, "the limit is 20,000,000"),
    ],
    ids=range(6),
)
def test_what_is_not_a_text_is_named(content, reason):
    with pytest.raises(ValueError, match=reason):
        read_text("a.txt", content)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("aaa\n" * 999, "only 'a' repeated"),
        ("To be, or not.", "about 650 tokens, and this has 14"),
        (PROSE[:640], "held back"),
    ],
)
def test_a_text_that_cannot_be_learned_from(text, reason):
    with pytest.raises(ValueError, match=reason):
        TextRun.start(text, Recipe(width=4))


def test_the_last_tenth_is_held_back_even_with_a_letter_of_its_own():
    run = TextRun.start("ab" * 45 + "z" * 10, Recipe(width=4, context=4, hold_back="end"))
    assert {token for point in run.learned for side in point for token in side} == {0, 1}
    assert {token for point in run.held_back for side in point for token in side} == {2}


@pytest.mark.parametrize(("length", "stretches"), [(50, 1), (1000, 5), (9999, 20)])
def test_a_spread_tenth_comes_from_all_through_and_no_passage_crosses_it(length, stretches):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + length)))  # so a token is its own place
    run = TextRun.start(text, Recipe(width=4, context=4, hold_back="spread"))
    held = {token for stretch in run.tokens.held_back for token in stretch}
    assert len(run.tokens.held_back) == stretches
    assert len(held) == pytest.approx(length / 10, rel=0.02)
    assert {token * stretches // length for token in held} == {*range(stretches)}
    assert {x for given, wanted in run.learned for x in given + wanted} == {*range(length)} - held
    assert {x for given, wanted in run.held_back for x in given + wanted} <= held
    for given, wanted in [*run.learned, *run.held_back[::-2]]:
        assert [*given, wanted[-1]] == [*range(given[0], given[0] + 5)]


def test_the_spread_rule_never_changes_since_saved_runs_rest_on_it():
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 5303)))
    held = Recipe(hold_back="spread").split(text).held_back
    assert [(text.index(stretch), len(stretch)) for stretch in held] == [(1193, 265), (3844, 265)]


def test_a_file_that_was_cut_inside_a_character_loses_only_that_one():
    assert read_text("a.txt", (PROSE + "🙂").encode()[:-2]) == PROSE
