"""The reader's work is never lost."""

import json

import pytest

from fogwalk.playground.keeping.shelf import MOST
from fogwalk.ui.store import Store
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
    open_file,
    open_page,
    opened,
    reloaded,
    scribble,
    settle,
    train,
)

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
    bring_back(page, "Your drawing, 8 points")
    assert page.lab.data.size == 8
    assert "Your drawing, 1 point" in earlier(page)


def test_two_tabs_that_carry_on_one_run_part_ways():
    first = open_page()
    train(first, 3)
    second = open_page("", first.host.store)
    bring_back(second)
    train(first, 1)
    second.hear(f"runs/item/{first.lab.logbook.name}")
    train(second, 2)
    assert [label.split()[3] for label in earlier(reloaded(first))] == ["4", "5"]


def test_a_saved_runs_drawing_leaves_the_readers_own():
    teacher, page = open_page("dataset=drawn"), open_page("dataset=drawn")
    scribble(teacher, "1", (0.5, 0.8))
    scribble(page, "0", *EIGHT)
    open_file(page, download(teacher, "run"))
    assert (page.lab.data.size, reloaded(page).lab.data.size) == (1, 8)
    scribble(page, "0", (0.2, 0.2))  # now the run's drawing is theirs, and the old one is listed
    bring_back(page, "Your drawing, 8 points")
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
    assert len(earlier(page)) == 5  # with the one that was training when the drag began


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
    for _ in range(MOST["run"] + 2):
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
    assert earlier(page)[0].endswith("after 10 epochs: Circle")  # it never trained at 0.001
    bring_back(page)
    assert page.lab.settings.rate == 0.03
    do(page, "controls.set:learningRate", "0.001")
    train(page, 5)
    do(page, "inspector.set_knob:0", "1")
    do(page, "controls.set:optimizer", "adam")
    train(page, 100)
    do(page, "transport.reset")
    assert earlier(reloaded(page))[0].endswith(
        "after 115 epochs: Circle, learning rate 0.03; from epoch 10, learning rate 0.001; "
        "knobs edited at epoch 15; from epoch 15, optimizer Adam"
    )


def test_adams_memory_comes_back_after_a_change_of_optimizer():
    page, undisturbed = open_page("optimizer=adam"), open_page("optimizer=adam")
    train(page, 10)
    do(page, "controls.set:optimizer", "sgd")
    do(page, "transport.reset")
    bring_back(page)
    assert train(page, 10) == train(undisturbed, 20)


@pytest.mark.parametrize("drawn_between", [False, True])
def test_a_double_click_brings_a_run_back_once_and_loses_none(drawn_between):
    page = open_page()
    for epochs in range(1, MOST["run"] + 1):
        do(page, "transport.reset")
        train(page, epochs)
    name = next(iter(page.lab.shelf.cards))
    page.act("runs.bring_back", name)
    if drawn_between:
        settle(page)
        assert page.figures["runs"].earlier().split('value="')[1].startswith(name)
    assert do(page, "runs.bring_back", name).age == 1
    assert [label.split()[3] for label in earlier(page)] == list("12345678")


def test_the_store_does_not_grow_without_end():
    page = open_page("points=20")
    for seed in range(3 * MOST["run"]):
        do(page, "controls.set:seed", str(seed))
        train(page, 1)
    assert len(page.host.store.names()) == 2 * MOST["run"]  # each run, and its points


@pytest.mark.parametrize("junk", ["", "[1]", "{}\n{}", "null"])
def test_a_damaged_record_never_stops_the_page(junk):
    page = opened(BIRDS)
    train(page, 1)
    for name in [*page.host.store.names(), "pen/drawing", "slate", "files/version 1/table/0.1"]:
        store = Store()
        store.records = page.host.store.records | {name: junk}
        again = open_page(page.host.link, store)
        for item in list(again.lab.shelf.cards):
            do(again, "runs.bring_back", item)
        assert "Train" in draw_everything(again)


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
    assert len(earlier(page)) == 3
    now = bring_back(page, "after 7 epochs")
    assert (now.train_loss, len(now.optimizer_state)) == (pytest.approx(0.8285636), 4)
    assert len(page.lab.bench.plan.table.table.columns) == 6
    assert bring_back(page, "a drawing of 8 points").train_loss == pytest.approx(1.120158)
    bring_back(page, "12 rows of 3 columns")
    assert names(page) == ["area", "price", "rooms"]
