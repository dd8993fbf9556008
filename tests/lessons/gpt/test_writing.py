"""Writing, branching, the cells, and every control in any order."""

import re
from random import Random
from statistics import fmean

import pytest

from fogwalk.cells.cell import Cell
from fogwalk.lessons.gpt.examples import EXAMPLES
from fogwalk.lessons.gpt.samples import COPIED, find_copies
from fogwalk.ui.slicing import finish
from harness.cells import finished, lone_cell
from harness.controls import controls, words
from harness.gpt_page import Visit, the_plays
from harness.pages import bad_numbers


@pytest.fixture
def visit():
    return Visit().train_to(50)


def test_a_branch_keeps_what_came_before_and_the_other_branch(visit):
    visit.act("write.write")
    first = visit.written()
    visit.act("write.look", "30")
    visit.act("write.branch", str(visit.learner.voice.encode("Z")[0]))
    second = visit.written()
    assert second[:31] == first[:30] + "Z" and second[31:] != first[31:] and len(second) == 240
    visit = visit.reloaded()
    assert visit.written() == second
    visit.act("write.swap")
    assert visit.written() == first


def test_the_runners_up_can_be_chosen_even_when_the_die_leaves_them_no_chance(visit):
    def listed():
        return re.findall(r' value="(\d+)"', visit.write.chances())

    before = listed()
    visit.act("write.set_temperature", 0)
    assert listed() == before and len(before) == 5


def test_one_token_is_rolled_from_the_die_on_show(visit):
    visit.act("write.set_top_p", 0.05)
    for count in 1, 2, 3:
        visit.act("write.one_more")
        assert len(visit.written()) == count
        assert visit.write.die()[visit.write.written[-1]] > 0.3


@pytest.mark.parametrize(
    ("prompt", "note"),
    [("", ""), ("love " * 5000, "only the last 64"), ("é🙂 my", "“é”, “🙂”"), ("你好", "“你”")],
    ids=["empty", "long", "partly unknown", "unknown"],
)
def test_any_prompt_will_do(visit, prompt, note):
    visit.type("write/prompt", prompt)
    visit.type("surprise/text", prompt)
    visit.act("write.write")
    assert len(visit.written()) == 240 and note in visit.write.status() and visit.shown()


@pytest.mark.parametrize(("known", "typed"), [("’", "'"), ("'", "’")])
def test_straight_and_curly_quotes_stand_in_for_each_other(known, typed):
    visit = Visit()
    visit.act("train.paste", f"I didn{known}t go.\n" * 60)
    visit.type("write/prompt", f"didn{typed}t")
    assert words(visit.write.page()) == f"didn{known}t" and "Left out" not in visit.write.status()


@pytest.mark.parametrize("tokens", ["letters", "pieces"])
def test_what_it_writes_stays_text(tokens):
    visit = Visit(link=f"width=16&blocks=1&tokens={tokens}")
    visit.open("<img>.txt", "".join(f"<img src={n}>&é🙂\n" for n in range(300)).encode())
    visit.train_to(200).type("write/prompt", "<img src")
    visit.act("write.write")
    assert "<img" in visit.written() and "é🙂" in words(visit.write.page())
    shown = visit.shown()
    assert not [x for x in shown.values() if type(x) is not str and "<img" in x]


def test_part_3s_model_writes_under_its_own_name_while_the_readers_trains(visit):
    visit.act("train.train")
    visit.act("write.choose", "ours")
    visit.act("write.write")
    known = set(the_plays().decode().split())
    assert fmean(word in known for word in visit.written().split()) > 0.6
    assert "not yours" in visit.write.status() and visit.train.training
    visit.act("write.choose", "yours")
    assert visit.written() == "" and "not yours" not in visit.write.status()


def test_a_new_model_does_not_inherit_the_writing(visit):
    visit.act("write.write")
    visit.page.tick(0)
    visit.act("train.paste", "abc " * 300)
    assert visit.written() == "" and visit.shown()


@pytest.mark.parametrize("seed", range(20))
def test_the_copies_are_those_that_a_plain_search_finds(seed):
    dice = Random(seed)
    source = "".join(dice.choices("ab c", k=2000))
    text = "x".join(
        source[(at := dice.randrange(1900)) : at + dice.randrange(60)] for _ in range(9)
    )
    found = [text[start:end] for start, end in finish(find_copies(text, source))]
    assert found == [part for part in text.split("x") if len(part) >= COPIED]


def test_the_cell_learns_its_rhyme_but_not_with_a_short_context():
    example, middle = (
        EXAMPLES["training"],
        "killed the rat\nthat ate the malt that lay in the house",
    )
    assert middle in finished(lone_cell(example)).text
    short = finished(lone_cell(example), example.code.replace("= 24", "= 3")).text
    assert "that" in short and middle not in short


@pytest.mark.parametrize("seed", range(2))
def test_nothing_breaks_in_any_order(seed):
    dice, visit = Random(seed), Visit(letters=70_000)
    plain = "write.write write.one_more passage.another train.save own.use_plays"
    fixed = [[(address,)] for address in plain.split()]
    fixed += [[("write.move", -1)], [("write.look", "77")], [("train.paste", "to be or not " * 70)]]
    for _ in range(9):
        shown = visit.shown()
        assert not [address for address, markup in shown.items() if bad_numbers(markup)]
        ours = [
            x for x in shown.items() if not isinstance(getattr(visit, x[0].split(".")[0]), Cell)
        ]
        for calls in dice.sample([*controls(ours, dice), *fixed * 2], 6):
            for call in calls:
                visit.act(*call)
            visit.page.tick(0.02)
            if visit.host.pool and visit.host.pool.orders:
                visit.host.pool.work(iter([0, 1]).__next__)
        if dice.random() < 0.15:
            visit = visit.reloaded()
