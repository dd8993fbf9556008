"""The reader's own sentences and lists, as people type and paste them."""

import re
from random import Random
from string import ascii_lowercase

import pytest

from fogwalk.lessons.tokens.corpus import MOST_LETTERS, OTHER, read_names
from fogwalk.lessons.tokens.cutting import MOST_CHARACTERS, MOST_CHIPS
from harness.controls import views
from harness.pages import bad_numbers

TEXTS = [
    "",
    " ",
    "\n\n",
    "<b>&amp;",
    "שלום עולם",
    "👩‍👩‍👧 é",
    "\ud83d",
    "a" * 30_000,
    "word " * 30_000,
]


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: ascii(text[:9]))
def test_any_text_is_cut_and_stays_text(lesson, text):
    lesson.type("text/own", text)
    lesson.act("merges.set_source", "own")
    lesson.act("merges.set_count", 500)
    for view in "text.letters", "text.words", "merges.cut", "merges.latest", "pieces.cut":
        drawn = lesson.page.find(view)()
        assert "<b>&" not in drawn
        assert drawn.count('class="chip ') <= MOST_CHIPS
    tokens = len(lesson.pieces.tokenizer.encode(text[:MOST_CHARACTERS]))
    assert f'"real-tokens">{tokens}<' in lesson.pieces.readouts()
    assert ("Only the first 100,000" in lesson.text("text.notice")) == (len(text) > MOST_CHARACTERS)


def test_part_of_a_character_is_shown_for_what_it_is(lesson):
    lesson.type("text/own", "a🦒")
    assert lesson.pieces.cut().count('title="Only a part of 🦒"') == 3
    assert lesson.merges.cut().count('title="Only a part of 🦒"') == 4


@pytest.mark.parametrize(
    "pasted",
    [
        "\r\n".join,
        ", ".join,
        "\t".join,
        lambda names: "# Towns\n```\n" + "".join(f"* **{name}**\n" for name in names) + "```",
        lambda names: "\ufeff" + " \n\n".join(map(str.upper, names * 2)),
        lambda names: ",\n".join(f'"{name}"' for name in names),
        lambda names: "\n".join(f"{n}. {name}" for n, name in enumerate(names)),
        lambda names: "\n".join(f"\t•\t{name}\t" for name in names),
        lambda names: "\n".join(", ".join(names[at : at + 4]) + "," for at in range(0, 45, 4)),
        lambda names: "\n".join(", ".join(names[at : at + 4]) for at in range(0, 45, 4)),
        lambda names: "\n".join(",".join(names[at : at + 3]) for at in range(0, 45, 3)),
        lambda names: "\n".join("、".join(names[at : at + 2]) for at in range(0, 45, 2)),
        lambda names: "\n".join([*names[:40], ", ".join(names[40:])]),
    ],
)
def test_a_list_reads_the_same_however_it_is_pasted(towns, pasted):
    corpus = read_names(pasted(towns))
    assert sorted(map(corpus.spell, corpus.held + corpus.learned)) == sorted(map(str.lower, towns))
    assert corpus.checksum == read_names("\n".join(towns)).checksum


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "10 different names or more, and this has 0"),
        ("ada\n" * 50, "this has 1"),
        ("x" * 61 + "\nab" * 10, "has 61 characters"),
        ("ab\n" * 170_000, "510,000 characters"),
        ("".join(f"{'a' * n}, F, {n}\n" for n in range(1, 20)), "several columns"),
        ("".join(f"{'a' * n},girl\n" for n in range(1, 20)), "several columns"),
        ("ada\t12\n" * 20, "several columns"),
        ("ada,12\n" * 20, "“ada,12” has several columns"),
    ],
    ids=lambda text: text[:9],
)
def test_a_list_that_cannot_be_used_says_why_and_changes_nothing(lesson, pasted, cause):
    loss = lesson.train("learned").loss
    lesson.paste(pasted)
    assert cause in lesson.names.alert()
    assert len(lesson.names.corpus) == 8403 and lesson.learned.loss == loss


@pytest.mark.parametrize(
    "names",
    [
        list("abcdefghij"),
        ["x" * n for n in range(51, 61)],
        [chr(0x4E00 + n) + chr(0x4E00 + n % 7) for n in range(300)],
        [f"<i>{a}🦒{b}" for a in "абвг" for b in "&\"'"],
    ],
    ids=["one letter each", "one letter in all", "300 characters", "markup"],
)
def test_every_figure_works_on_a_strange_list(lesson, names):
    lesson.paste("\n".join(names))
    lesson.paste("\n".join(map(" ".join, names)), "stories")
    assert not lesson.names.problem + lesson.stories.problem
    for question in "cold", "race", "longer", "nearest":
        lesson.act(f"{question}.run")
    lesson.act("die.finish")
    lesson.act("word_map.train")
    lesson.train("wider")
    for _, shown in views(lesson.page):
        assert not bad_numbers(shown) and not re.search(
            "<i>[абвг]", getattr(shown, "__html__", str)()
        )
    assert "your names" in lesson.names.note()


def test_rare_letters_share_a_token(lesson):
    lesson.paste("\n".join(f"a{chr(0x4E00 + n)}{n}" for n in range(100)))
    tokens = lesson.names.corpus.tokens
    assert len(tokens) == MOST_LETTERS + 1 and tokens[-1] == OTHER
    assert "The 72 rarest letters share one token" in lesson.names.status()


def test_one_comma_belongs_to_its_name(towns):
    corpus = read_names("\n".join(f"{town}, Kent" for town in towns))
    assert len(corpus) == len(towns) and all(name.endswith(", kent") for name in corpus.known)


def test_a_list_as_long_as_makemores_is_taken():
    dice = Random(0)
    names = {"".join(dice.choices(ascii_lowercase, k=7)) for _ in range(32_033)}
    assert len(read_names("\r\n".join(names))) == len(names) > 32_000


def test_chinese_names_are_all_counted_and_are_written_in_full(lesson):
    dice = Random(0)
    families, given = ([chr(start + n) for n in range(150)] for start in (0x4E00, 0x5E00))
    names = {dice.choice(families) + "".join(dice.choices(given, k=2)) for _ in range(300)}
    lesson.paste("\n".join(names))
    assert "your 300 different names" in lesson.names.status() and len(names) == 300
    lesson.act("runs_out.look_back", "3")
    lesson.act("die.finish")
    lesson.train("wider")
    for view in "counts.latest", "die.sample", "runs_out.sample", "wider.sample":
        written = lesson.text(view, " ").split()
        assert all(name[0] in families for name in written[:6]) and OTHER not in "".join(written)
    assert OTHER not in lesson.text("die.status").partition("The name is")[2]


def test_a_network_says_when_a_short_list_made_it_overfit(lesson):
    ours = lesson.names.corpus
    lesson.paste("\n".join(map(ours.spell, ours.learned[:200])))
    status = lesson.train("wider").status()
    assert "did not beat" in status and "It overfitted" in status
