"""What the page says of the shipped model, on the part of the plays that it never saw."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import fmean

import pytest

from fogwalk import GPT, Tokenizer, mean_loss, passages
from fogwalk.engine.arrays import numbers_of
from fogwalk.language import folders, saving
from fogwalk.language.holding_back import at_the_end
from fogwalk.language.recipe import Recipe
from fogwalk.language.stages import Stages
from fogwalk.lessons.attention.journey import NAMED_NEURON
from fogwalk.lessons.attention.specimen import rows_of
from fogwalk.publish.data import plays, shakespeare
from fogwalk.publish.files import site_folder
from fogwalk.ui.store import Store

TEXT = plays.build()["plays.txt"].decode()
[HELD] = at_the_end(TEXT).held_back
EXTRACTS = [HELD[start : start + 64] for start in range(0, len(HELD) - 64, 3001)]


@pytest.fixture(scope="module")
def gpt():
    return GPT.load(site_folder() / "models" / "shakespeare")


@pytest.fixture(scope="module")
def read(gpt):
    stages = Stages(gpt)
    return lambda text, off=(): stages(gpt.tokenizer.encode(text), off)


@pytest.fixture(scope="module")
def loss(gpt, read):
    def of(off=(), stage="chances"):
        return fmean(
            -math.log(max(chances[token], 1e-30))
            for text in EXTRACTS
            for chances, token in zip(
                read(text, off)[stage].tolist(), gpt.tokenizer.encode(text)[1:], strict=False
            )
        )

    return of


def test_it_is_small_and_is_what_the_docs_say(gpt):
    assert sum(map(len, shakespeare.build().values())) < 1_000_000
    made = Recipe(blocks=3).model(Tokenizer.letters(TEXT))
    assert saving.to_files(made)["config.json"] == saving.to_files(gpt)["config.json"]
    held = passages(gpt.tokenizer.encode(HELD), 64, step=64)
    assert mean_loss(gpt, held) == pytest.approx(1.53, abs=0.005)


@pytest.mark.parametrize(("head", "back", "least"), [(3, 1, 0.9), (1, 2, 0.85), (2, 3, 0.5)])
def test_three_heads_of_block_1_look_a_fixed_way_back(read, head, back, least):
    grids = [rows_of(read(text)["0.shares"], head - 1) for text in EXTRACTS]
    assert fmean(grid[n][n - back] for grid in grids for n in range(back, 64)) > least


def test_head_3_of_block_2_often_finds_the_last_line_end(read):
    found = []
    for text in EXTRACTS:
        for n, row in enumerate(rows_of(read(text)["1.shares"], 2)):
            if 0 <= (end := text.rfind("\n", 0, n)) < n - 10:
                found.append(max(row) == row[end])
    assert len(found) > 500 and fmean(found) > 0.5


def test_heads_are_far_from_equal(loss):
    whole = loss()
    assert loss([(0, 2)]) > 1.5 * whole
    assert all(loss([(2, head)]) == pytest.approx(whole, abs=0.04) for head in range(4))


def test_a_token_first_guesses_itself_and_each_block_does_better(gpt, read, loss):
    for text in EXTRACTS:
        guesses = [row.index(max(row)) for row in read(text)["start.chances"].tolist()]
        assert fmean(map(int.__eq__, guesses, gpt.tokenizer.encode(text))) > 0.9
    losses = [loss(stage=f"{x}.chances") for x in ("start", *(f"{n}.after network" for n in "012"))]
    assert losses == sorted(losses, reverse=True)


def test_the_named_neuron_fires_on_yo_and_pushes_for_u(lesson, read):
    (_, block, _), neuron = NAMED_NEURON
    firing = [
        (neurons[neuron], text[n - 1 : n + 1])
        for text in EXTRACTS
        for n, neurons in enumerate(rows_of(read(text)[f"{block}.neurons"]))
    ]
    assert [pair for _, pair in sorted(firing)[-10:]].count("yo") >= 9
    lesson.act("journey.show_named_neuron", "")
    assert lesson.specimen.texts[lesson.specimen.place] == "o"
    assert re.search("neuron 247 fires.*pushes most for u", lesson.text("journey.picture"))


def test_without_its_small_networks_it_is_worse_than_counting_pairs():
    gpt = GPT.load(site_folder() / "models" / "shakespeare")
    for block in gpt.blocks:
        block.narrow.weights.data *= 0
    pairs, firsts = Counter(pairwise(TEXT[:200_000])), Counter(TEXT[:200_000])
    counting = fmean(-math.log((pairs[a, b] + 0.1) / (firsts[a] + 6.3)) for a, b in pairwise(HELD))
    held = passages(gpt.tokenizer.encode(HELD), 64, step=640)
    assert mean_loss(gpt, held) > counting + 0.3


def test_a_typed_sentence_opens_on_its_last_letter_and_an_exception_is_called_one(lesson):
    lesson.type("specimen/text", "The cat sat on the mat.")
    assert "The “t” gives its largest share" in lesson.text("heads.habit")
    for place in range(23):
        lesson.act("specimen.pick", str(place))
        said = lesson.text("heads.habit")
        assert ("exception" in said) == ("is 1 back" not in said)
    lesson.act("specimen.pick", "22")
    assert lesson.reloaded().specimen.place == 22
    assert lesson.heads.text().count('class="word"') == 6


def test_switching_a_head_off_shows_and_lasts(lesson):
    assert re.search(r"9\d% goes to the token before", lesson.text("heads.habit"))
    lesson.act("spare.run")
    assert lesson.spare.finding.option == "much"
    lesson.act("specimen.pick", "9")
    shown = lesson.heads.readouts(), lesson.heads.text()
    assert lesson.readout("loss", shown[0]) > 2 * lesson.readout("whole-loss", shown[0])
    later = lesson.reloaded()
    assert (later.heads.readouts(), later.heads.text()) == shown
    later.act("heads.all_on")
    assert later.heads.readouts().count("data-readout") == 1
    assert later.readout("loss", later.heads.readouts()) == later.readout("whole-loss", shown[0])


def test_the_knobs_add_up(lesson, gpt):
    *lines, _ = lesson.tally.receipt().split("<tbody>")[1].split("</tr>")[:-1]
    for line in lines:
        working, count = (cell.partition("<")[0] for cell in line.split("<td>")[1:])
        arithmetic = working.replace("×", "*").replace("tokens", "").replace("places", "")
        assert eval(arithmetic) == int(count.replace(",", ""))
    knobs = lesson.tally.knobs()
    assert sum(knobs.values()) == sum(len(numbers_of(x.data)) for x in gpt.parameters()) == 158_208
    assert knobs["Small networks"] / knobs["Lookups"] == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize(
    ("text", "read", "notice"),
    [
        ("", "\n", "no text"),
        ("a", "a", ""),
        ("don’t", "don't", ""),
        ("<b>7🦒", "b", "no token for"),
        ("ab" * 5000, "ab" * 32, "last 64"),
    ],
)
def test_any_text(lesson, text, read, notice):
    lesson.act("spare.run")
    lesson.type("specimen/text", text)
    assert "".join(lesson.specimen.texts) == read
    assert notice in lesson.specimen.notice() if notice else not lesson.specimen.notice()
    lesson.assert_presentable()


class Lender(Store):
    def __init__(self, gpt):
        super().__init__()
        self.lent = {("gpt", "train/model"): folders.zipped(saving.to_files(gpt))}

    async def borrow(self, page, name):
        return self.lent.get((page, name))


@pytest.mark.parametrize("cut", [Tokenizer.letters, lambda text: Tokenizer.pieces(text, 260)])
def test_the_readers_own_model(open_lesson, cut):
    own = GPT(cut("καλή μέρα, καλή νύχτα"), context=8, width=8, blocks=1, heads=2)
    lesson = open_lesson(Lender(own))
    for call in ("heads.choose", "11"), ("heads.switch", True), ("journey.open", "lookup 2 3"):
        lesson.act(*call)
    lesson.act("specimen.choose", "yours")
    lesson.assert_presentable()
    lesson.type("specimen/text", "καλή")
    lesson.act("journey.slide:Number", 64)
    for _ in lesson.journey.tour:
        lesson.act("journey.go", "1")
        assert "nan" not in lesson.text("journey.picture")
    later = lesson.reloaded()
    assert later.heads.grids().count("<button") == 2 and not later.heads.off
    chances = own.chances(own.tokenizer.encode("καλή"))
    assert list(later.specimen.at_place("chances")) == pytest.approx(chances, abs=1e-5)

    later.store.lent.clear()
    assert later.reloaded().specimen.whose == "ours"


def test_with_no_model_of_their_own_the_reader_is_told(lesson):
    lesson.act("specimen.choose", "yours")
    assert "Train one in part 4" in lesson.specimen.alert() and lesson.specimen.whose == "ours"
