"""The reader's work is never lost."""

import json
from random import Random

import pytest

from fogwalk.playground.page import make_page
from fogwalk.ui.store import Store
from harness.controls import upload
from harness.experiments import HOUSES
from harness.playground import (
    BIRDS,
    FIXTURES,
    bring_back,
    do,
    download,
    draw_everything,
    earlier,
    names,
    notice,
    open_file,
    open_page,
    opened,
    public_data,
    reloaded,
    said,
    scribble,
    settle,
    train,
)
from harness.tabs import Tabs, words_of

EIGHT = [(n / 10, 0.3) for n in range(1, 9)]
SIX_COLUMNS = "\n".join(
    f"{line},{n * 7 % 13},{n * 5 % 11},{n}" if n else f"{line},Wing,Tail,ID"
    for n, line in enumerate(BIRDS.splitlines())
)


def frames(page, count):
    for _ in range(count):
        page.tick(0.0)
        page.save()


def test_two_tabs_add_to_one_drawing():
    first = open_page("dataset=drawn")
    second = open_page("dataset=drawn", first.host.store)
    scribble(first, "0", *EIGHT)
    second.hear("pen/drawing")
    scribble(second, "1", (0.5, 0.8))
    assert reloaded(second).lab.data.size == 9


def test_a_tab_that_missed_the_news_of_a_drawing_does_not_lose_it():
    first = open_page("dataset=drawn")
    second = open_page("dataset=drawn", first.host.store)
    scribble(first, "0", *EIGHT)
    scribble(second, "1", (0.5, 0.8))
    page = reloaded(second)
    bring_back(page, "A drawing: 8 points")
    assert page.lab.data.size == 8
    assert "A drawing: 1 point, 1 of B" in earlier(page, "pen")


def drawing_tabs():
    tabs = Tabs(make_page)
    for tab in 0, 1:
        tabs.do(tab, ("catalogue.pick", "drawn"), settle)
    tabs.do(0, lambda page: [scribble(page, str(n % 2), at) for n, at in enumerate(EIGHT)])
    return tabs, *tabs.pages


def test_clear_in_a_second_tab_leaves_the_first_its_drawing_and_my_work_a_copy():
    tabs, first, second = drawing_tabs()
    tabs.do(1, ("pen.clear",))
    assert (first.lab.data.size, second.lab.data.size) == (8, 0)
    bring_back(page := reloaded(second), "A drawing: 8 points")
    assert page.lab.data == first.lab.data


def test_drawing_in_one_tab_leaves_the_others_finished_run_alone():
    tabs, first, _ = drawing_tabs()
    finished, [label] = train(first, 109), earlier(first)
    tabs.do(1, lambda page: scribble(page, "1", (0.5, 0.8)))
    assert (settle(first), first.lab.data.size, earlier(first)) == (finished, 8, [label])


def test_a_run_says_so_if_its_points_changed_and_the_finished_one_is_kept():
    _, page, _ = drawing_tabs()
    finished, [label] = train(page, 109), earlier(page)
    scribble(page, "1", (0.5, 0.8), (0.6, 0.8))
    assert earlier(page) == [label]
    train(page, 1)
    assert earlier(page)[1].endswith("10 points, points last changed at epoch 109")
    assert (bring_back(page), page.lab.data.size) == (finished, 8)


def test_a_spell_of_erasing_leaves_one_copy():
    _, page, _ = drawing_tabs()
    scribble(page, "erase", *EIGHT[:3])
    assert (page.lab.data.size, earlier(page, "pen")) == (
        5,
        ["A drawing: 8 points, 4 of A, 4 of B"],
    )


def ages(page):
    return [int(card.label.details[0].split()[0]) for card in page.host.work.cards("runs")[::-1]]


def test_two_tabs_that_carry_on_one_run_part_ways():
    tabs = Tabs(make_page)
    tabs.do(0, lambda page: train(page, 3))
    tabs.do(1, bring_back)
    tabs.do(0, lambda page: train(page, 1))
    assert ages(tabs.pages[0]) == [4, 3]
    tabs.do(1, lambda page: train(page, 2))
    assert ages(tabs.pages[0]) == [4, 5]


@pytest.mark.parametrize("call", [("transport.step",), ("inspector.set_knob:0", "2")])
@pytest.mark.parametrize("epoch", [5, 20])
def test_no_epoch_is_lost_to_a_knob_typed_over_or_to_training_from_earlier(call, epoch):
    page = open_page()
    end = train(page, 20)
    do(page, "runs.rewind", epoch)
    do(page, *call)
    bring_back(page := reloaded(page))
    assert do(page, "runs.rewind", 20) == end


def test_a_large_run_can_be_rewound_to_before_a_new_rate_after_a_sudden_end():
    page = open_page("networkShape=32,32,32,32&points=10")
    good = train(page, 37)
    do(page, "controls.set:learningRate", "1")
    page.act("transport.train")
    frames(page, 5)
    page.lab.keeper.rest_until = 0
    page.save()
    bring_back(page := open_page("", page.host.store))
    assert good.knobs in [moment.knobs for moment in page.lab.run.history]


def test_runs_on_different_columns_have_different_labels():
    page = opened(SIX_COLUMNS)
    for unused in "34":
        do(page, f"table.use_column:{unused}", False)
        train(page, 1)
        do(page, f"table.use_column:{unused}", True)
    first, second = earlier(page)
    assert "“Species” from Schnabellänge (dm), Mass (g), Tail," in first
    assert "“Species” from Schnabellänge (dm), Mass (g), Wing," in second


def test_bringing_a_run_back_neither_hides_nor_reveals_a_control():
    page = open_page("noise=10&learningRate_hide=true&hideText=true")
    train(page, 1)
    do(page, "controls.open_link", link := "noise=30&noise_hide=true")
    bring_back(page)
    assert (page.lab.settings.hidden, page.lab.settings.hides_text) == ({"noise"}, False)
    assert notice(page).endswith("what the link has fixed: Noise.")
    assert page.lab.messages.notice.link == link


def test_a_corrected_table_outlasts_another_header_an_older_run_and_its_own_file():
    page = opened(SIX_COLUMNS)
    train(page, 1)
    do(page, "table.use_row:2", False)
    corrected = page.lab.data
    for action in (
        lambda: do(page, "table.choose_header", "1"),
        lambda: bring_back(page),
        lambda: open_file(page, SIX_COLUMNS),
    ):
        action()
        assert page.lab.data != corrected
        bring_back(page, "86 rows in use")
        assert page.lab.data == corrected


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost_under_random_actions_in_two_tabs(seed):
    edits = "table.use", "table.choose_axis", "table.choose_kind", "table.choose_target"
    edits += "inspector.set_knob", "pen.drag", "pen.dab", "pen.undo"
    tabs, dice = Tabs(make_page, public_data(), edits), Random(seed)
    spot = lambda: (dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9), "")  # noqa: E731

    def draw(page):
        page.act("catalogue.pick", "drawn")
        page.act("pen.choose", dice.choice("01"))
        page.act("pen.drag", "end", *spot())

    def any_item(page):
        for card in dice.sample(cards := page.host.work.cards(), min(1, len(cards))):
            page.act("my_work.bring_back", card.id)

    def frame(page):
        page.act("sweep.pause")
        if page.lab.settings.source == "digits":  # too slow to train so often
            page.act("controls.open_link", "points=20")
        page.tick(0.1)

    more = [
        *[[("transport.step",), frame, frame], [draw], [any_item]] * 4,
        *([(f"transport.{name}",)] for name in ("train", "pause", "reset")),
        [("runs.rewind", 1)],
        [("catalogue.pick", "drawn"), ("pen.clear",)],
        [("exchange.open", upload("birds", BIRDS.encode()))],
        [("exchange.paste", HOUSES)],
        [("controls.open_link", "points=20&noise_hide=true")],
    ]
    tabs.wander(dice, 25, more, frame)
    assert {card.figure for card in tabs.pages[0].host.work.cards()} >= {"runs", "table", "pen"}


def test_a_saved_runs_drawing_leaves_the_readers_own():
    teacher, page = open_page("dataset=drawn"), open_page("dataset=drawn")
    scribble(teacher, "1", (0.5, 0.8))
    scribble(page, "0", *EIGHT)
    open_file(page, download(teacher, "run"))
    assert (page.lab.data.size, reloaded(page).lab.data.size) == (1, 8)
    scribble(page, "0", (0.2, 0.2))  # now the run's drawing is theirs, and the old one is listed
    bring_back(page, "A drawing: 8 points")
    assert page.lab.data.size == 8


def test_a_drag_of_noise_while_training_pushes_out_no_run():
    page = open_page("points=20")
    for epochs in 1, 2, 3, 4:
        train(page, epochs)
        do(page, "transport.reset")
    kept = earlier(page)
    page.act("transport.train")
    frames(page, 5)
    for noise in range(1, 41):
        page.act("controls.set:noise", noise)
        frames(page, 4)
    do(page, "transport.pause")
    assert earlier(page)[:4] == kept
    assert len(earlier(page)) == 6  # with those that were training before the drag, and after


def test_a_run_that_was_rewound_to_its_start_outlasts_a_reload():
    page = open_page()
    end = train(page, 20)
    assert do(page, "runs.rewind", 0).age == 0
    page = reloaded(page)
    assert bring_back(page) == end
    assert do(page, "runs.rewind", 7).age == 7


def test_a_run_is_stored_while_it_trains():
    page = open_page()
    page.act("transport.train")
    frames(page, 20)
    assert bring_back(open_page("", page.host.store)).age > 0


@pytest.mark.parametrize("leave", [lambda page: page, reloaded], ids=["reset", "reload"])
def test_knobs_edited_at_epoch_0_are_kept(leave):
    page = open_page()
    edited = do(page, "inspector.set_knob:0", "2.5")
    page = leave(page)
    do(page, "transport.reset")
    assert bring_back(page, "knobs edited at epoch 0") == edited
    assert 2.5 in edited.knobs


def test_a_replaced_table_comes_back_with_every_column_and_choice():
    page = opened(SIX_COLUMNS)
    do(page, "table.use_column:3", False)
    do(page, "table.use_row:2", False)
    data = page.lab.data
    do(page, "exchange.paste", HOUSES)
    for _ in range(2):
        train(page, 1)
        do(page, "transport.reset")
    page = reloaded(page)
    bring_back(page, "90 rows of 6 columns")
    assert page.lab.data == data
    do(page, "table.use_column:3", True)
    assert names(page) == ["Schnabellänge (dm)", "Mass (g)", "Wing", "Tail", "Species"]


def test_a_table_is_not_narrowed_by_its_own_saved_run():
    page = opened(SIX_COLUMNS)
    do(page, "table.use_column:3", False)
    open_file(page, download(page, "run"))
    assert len(page.lab.bench.plan.table.table.columns) == 6


def test_a_runs_label_tells_its_whole_story():
    page = open_page()
    train(page, 10)
    do(page, "controls.set:learningRate", "0.001")
    do(page, "transport.reset")
    assert "rate" not in earlier(page)[0]  # it never trained at 0.001
    bring_back(page)
    assert page.lab.settings.rate == 0.03
    do(page, "controls.set:learningRate", "0.001")
    train(page, 5)
    do(page, "inspector.set_knob:0", "1")
    do(page, "controls.set:optimizer", "adam")
    train(page, 100)
    do(page, "transport.reset")
    assert earlier(reloaded(page))[-1].endswith(
        "learning rate 0.03, from epoch 10, learning rate 0.001, "
        "knobs edited at epoch 15, from epoch 15, optimizer Adam"
    )


def test_adams_memory_comes_back_after_a_change_of_optimizer():
    page, undisturbed = open_page("optimizer=adam"), open_page("optimizer=adam")
    train(page, 10)
    do(page, "controls.set:optimizer", "sgd")
    do(page, "transport.reset")
    bring_back(page)
    assert train(page, 10) == train(undisturbed, 20)


def test_a_double_click_brings_a_run_back_once_and_moves_no_row():
    page = open_page()
    for epochs in range(1, 10):
        do(page, "transport.reset")
        train(page, epochs)
    card = page.host.work.cards()[3]
    page.act("my_work.bring_back", card.id)
    assert do(page, "my_work.bring_back", card.id).age == 6
    assert ages(page) == list(range(1, 10))
    assert "Older ones are in My work" in said(page, "runs.earlier")


@pytest.mark.parametrize("junk", ["", "[1]", "{}\n{}", "null"])
def test_a_damaged_record_never_stops_the_page(junk):
    page = opened(BIRDS)
    train(page, 1)
    for name in [
        *page.host.store.names(),
        "pen/drawing",
        "slate",
        "files/version 1/table/0.1",
        "runs/item/run/a",
        "runs/item/table/a",
    ]:
        store = Store()
        store.records = page.host.store.records | {name: junk}
        again = open_page(page.host.link, store)
        for card in again.host.work.cards():
            do(again, "my_work.bring_back", card.id)
        assert "Train" in draw_everything(again)


def test_a_damaged_item_from_a_work_file_is_refused_or_harmless():
    page, dice = opened("\n".join(SIX_COLUMNS.splitlines()[:9])), Random(0)
    [card] = page.host.work.cards()
    files = page.host.work.files(card)
    for _ in range(120):
        name = dice.choice(list(files))
        part = whole = json.loads(files[name])
        while True:
            key = dice.choice([*part] if isinstance(part, dict) else range(len(part)))
            if not (isinstance(part[key], list) and part[key] and dice.random() < 0.6):
                break
            part = part[key]
        part[key] = dice.choice([None, "", "text", -1, 7, 1.0, [], {}, [[]], [3], True])
        bad = page.host.work.put_aside("table", card.label, {**files, name: json.dumps(whole)})
        do(page, "my_work.bring_back", bad.id)
        assert "damaged" in notice(page) or not notice(page)
        assert "rows in use" in said(page, "table.panel")


def test_what_version_0_1_0_stored_opens_whole():
    old, store = json.loads((FIXTURES / "storage-version-1.json").read_text()), Store()
    for area in "sessionStorage", "localStorage":
        for key, text in old[area].items():
            store.put(f"files/version 1/{key.rpartition('.')[2]}/{area}", text)
    page = reloaded(open_page(old["link"], store))
    assert not store.names("files/")
    assert (names(page), page.lab.data.size) == (["Wing", "Mass (g)", "Species"], 23)
    assert len(page.lab.bench.plan.table.table.columns) == 6
    assert len(page.lab.supply.drawing) == 8
    assert (len(earlier(page)), len(earlier(page, "table"))) == (2, 2)
    now = bring_back(page, "7 epochs")
    assert (now.train_loss, len(now.optimizer_state)) == (pytest.approx(0.8285636), 4)
    assert len(page.lab.bench.plan.table.table.columns) == 6
    assert bring_back(page, "on a drawing").train_loss == pytest.approx(1.120158)
    bring_back(page, "12 rows of 3 columns")
    assert names(page) == ["area", "price", "rooms"]


def test_what_storage_version_2_held_opens_whole():
    old, store = json.loads((FIXTURES / "storage-version-2.json").read_text()), Store()
    store.records = old["records"]
    page = reloaded(open_page(old["link"], store))
    assert not store.names("runs/")
    assert (page.lab.bench.plan.table.sheet.name, page.lab.data.size) == ("birds.csv", 13)
    assert (len(page.lab.supply.drawing), len(page.figures["slate"].strokes)) == (2, 1)
    assert earlier(page, "pen") == ["A drawing: 3 points, 2 of A, 1 of B"]
    assert [label.split("“")[1][:5] for label in earlier(page, "table")] == ["marks", "birds"]
    cards = page.host.work.cards("runs")[::-1]
    for card, (age, loss, later) in zip(cards, old["runs"].values(), strict=True):
        assert do(page, "my_work.bring_back", card.id)[:2] == (age, pytest.approx(loss))
        assert words_of(page.figures["runs"].work_label()) == words_of(card.label)
        assert train(page, 2).train_loss == pytest.approx(later, rel=1e-4)
