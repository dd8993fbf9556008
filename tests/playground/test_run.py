import gc
import math
from array import array
from itertools import product
from random import Random

import pytest

from fogwalk.compiler.desktop import Instance
from fogwalk.draw.wiring import WIDTH
from fogwalk.engine import train_step
from fogwalk.engine.batches import Batches
from fogwalk.engine.optimizers import pruning
from fogwalk.playground.figures.sweep import RATES
from fogwalk.playground.learning.run import TaskRun
from fogwalk.playground.settings.kinds import FLAG
from fogwalk.playground.settings.parts import OPTIMIZERS
from fogwalk.playground.settings.schema import DATA_LABELS, SETTINGS
from fogwalk.playground.tables.records import table_in
from harness.pages import bad_numbers
from harness.playground import (
    BIRDS,
    bring_back,
    do,
    draw_everything,
    notice,
    open_page,
    palette,
    reloaded,
    said,
    scribble,
    train,
)

NO_MENU = ("dataset", "regDataset", "target")
RUNAWAY = "problem=regression&activation=linear&learningRate=10"


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_an_epoch_is_the_engines_steps_over_each_batch(optimizer):
    page = open_page(f"points=50&optimizer={optimizer}&regularization=L1&regularizationRate=0.1")
    task = page.lab.run.task
    model = task.new_model()
    plain = pruning(OPTIMIZERS[optimizer].make)(model.parameters(), 0.03, l1=0.1)
    for batch in [*Batches(task.points[:25], 10)] * 2:
        train_step(model, batch, plain, task.scoring.loss)
    now = train(page, 2)
    assert list(now.knobs) == pytest.approx([k.data for k in model.parameters()], abs=1e-4)
    misses = [model(x).tanh().data - (2 * y - 1) for x, y in task.points[25:]]
    assert now.test_loss == pytest.approx(sum(m * m / 2 for m in misses) / 25, abs=1e-4)


def test_a_run_is_the_same_at_any_speed_and_after_rewinding_or_resetting():
    slow, fast = open_page("optimizer=adam"), open_page("optimizer=adam&speed=max")
    end = train(slow, 70)
    assert train(fast, 70) == end
    assert do(fast, "runs.rewind", 20).age == 20
    assert train(fast, 50) == end
    assert do(fast, "transport.reset").age == 0
    assert train(fast, 70) == end


def test_training_settings_keep_the_weights_and_others_put_the_run_aside():
    page = open_page("optimizer=momentum")
    before = train(page, 20)
    for key, text in [("learningRate", "0.001"), ("optimizer", "rmsprop"), ("batchSize", "all")]:
        assert do(page, f"controls.set:{key}", text).knobs == before.knobs
    after = train(page, 5)
    assert do(page, "diagram.add_layer").age == 0
    assert bring_back(page) == after
    assert page.lab.settings.shape == (4, 2)


@pytest.mark.parametrize(
    "link", [RUNAWAY, RUNAWAY.replace("=10", "=0.2&batchSize=all&networkShape=")]
)
def test_divergence_stops_at_the_last_good_epoch_and_the_fix_works(link):
    slow, fast = open_page(link), open_page(f"{link}&speed=max")
    assert do(slow, "transport.train") == do(fast, "transport.train")
    assert "learning rate" in notice(slow)
    assert not bad_numbers(draw_everything(slow))
    slow.act("transport.apply_fix", *slow.lab.messages.notice.fix)
    assert train(slow, 200).train_loss < 0.01


def test_the_notice_of_divergence_outlasts_pause_and_offers_only_what_is_not_hidden():
    page = open_page(f"{RUNAWAY}&learningRate_hide=true&playButton_hide=true")
    for _ in range(5):
        do(page, "transport.step")
    do(page, "transport.pause")
    assert "diverged" in notice(page)
    page.act("transport.apply_fix", *page.lab.messages.notice.fix)
    assert (page.lab.settings.rate, page.lab.settings.activation) == (10, "tanh")
    assert not page.lab.training  # there is no Pause


def test_dropout_is_the_librarys_and_is_off_in_all_that_the_page_shows():
    page = open_page("points=50&dropout=0.3&networkShape=8")
    task, start = page.lab.run.task, page.lab.run.now
    assert start == open_page("points=50&networkShape=8").lab.run.now
    now = train(page, 3)
    assert now.knobs != train(open_page("points=50&networkShape=8"), 3).knobs
    model = page.lab.run.model_now()
    losses = [task.scoring.loss(model(x), y).data for x, y in task.points[:25]]
    assert now.train_loss == pytest.approx(sum(losses) / 25, abs=1e-5)


def test_dropout_can_be_changed_mid_run_and_repeats_after_rewinding_and_reloading():
    page = open_page("optimizer=adam")
    before = train(page, 5)
    assert do(page, "controls.set:dropout", "0.2") == before
    end = train(page, 10)
    assert "dropout=0.2" in page.host.link
    again = reloaded(page)
    bring_back(again, "from epoch 5, dropout 0.2")
    do(again, "runs.rewind", 8)
    assert train(again, 7) == end


def test_steps_add_up_and_training_waits_for_data_that_is_on_its_way():
    page = open_page()
    page.act("transport.step")
    assert do(page, "transport.step").age == 2
    fetches, page.host.spawn = [], lambda task: fetches.append(task)
    page.act("catalogue.pick", "penguins")
    do(page, "transport.train")
    del page.host.spawn
    page.host.spawn(*fetches)
    for _ in range(20):
        page.tick(0.0)
    assert (page.lab.data.size, page.lab.run.now.age > 0) == (333, True)


def test_l1_leaves_only_the_input_that_matters():
    page = open_page(
        "dataset=xor&networkShape=&xSquared=true&ySquared=true&xTimesY=true&noise=30"
        "&regularization=L1&regularizationRate=0.3&learningRate=0.01&seed=2"
    )
    for epochs in 100, 1, 1, 900:
        *others, product_weight, _ = train(page, epochs).knobs
        assert others == [0, 0, 0, 0]
        assert product_weight > 0


def test_new_starting_weights_leave_the_data_alone_and_travel_in_the_link():
    page = open_page("noise=20")
    before, points = page.lab.run.now, page.lab.run.task.points
    after = do(page, "controls.draw_seed:weightSeed")
    assert after.knobs != before.knobs
    assert page.lab.run.task.points == points
    assert open_page(page.host.link).lab.run.now == after


@pytest.mark.parametrize("planted", ["train_loss", "test_loss", "measures", "knobs"])
def test_a_planted_nan_is_caught(planted):
    page = open_page("points=20")
    now = train(page, 1)
    assert not bad_numbers(draw_everything(page))
    bad = {"measures": {"accuracy": math.nan}, "knobs": array("f", [*now.knobs[:-1], math.nan])}
    page.lab.run.now = now._replace(**{planted: bad.get(planted, math.nan)})
    views = "readouts.train_loss", "readouts.test_loss", "readouts.accuracy", "inspector.biases"
    assert bad_numbers(" ".join(said(page, view) for view in views)) == ["undefined"]


def test_it_can_stop_when_the_loss_levels_off():
    page = open_page("autoStop=true&speed=max")
    assert do(page, "transport.train").measures["accuracy"] > 0.97
    assert "levelled off" in said(page, "transport.status")


def test_a_long_run_keeps_few_moments():
    page = open_page("speed=max&points=10")
    train(page, 200_000)
    assert len(page.lab.run.history) < 260


def test_thumbnails_picture_and_points_agree_on_which_way_is_up():
    page = open_page("dataset=drawn&learningRate=0.3&speed=max")
    for corner in product((0.15, 0.85), repeat=2):
        scribble(page, "1" if corner == (0.85, 0.15) else "0", corner)
    assert page.lab.supply.drawing[2] == (4.2, 4.2, 1)
    train(page, 500)

    def corners(pixels, left, top, size):
        places = product(
            (left + size // 7, left + 6 * size // 7), (top + size // 7, top + 6 * size // 7)
        )
        return [pixels.rgba[4 * (y * pixels.width + x)] for x, y in places]

    large = page.figures["shading"].field(palette)
    small, layout = page.figures["wiring"].thumbnails(palette), page.figures["diagram"].layout
    assert small.width == WIDTH
    assert corners(large, 0, 0, large.width) == [0, 0, 1, 0]
    assert corners(small, *layout.nodes[-1][2:4], layout.size) == [0, 0, 1, 0]
    assert corners(small, *layout.nodes[1][2:4], layout.size) == [1, 0, 1, 0]
    for node in layout.nodes:
        page.act("shading.point", f"{node.column} {node.row}")
        large = page.figures["shading"].field(palette)
        assert corners(large, 0, 0, large.width) == corners(small, *node[2:4], layout.size)


def test_a_sweep_gives_what_each_rate_would_and_leaves_the_run_alone():
    page = open_page("problem=regression&activation=linear&points=100")
    before = train(page, 3)
    page.act("sweep.set_epochs", "10")
    assert do(page, "sweep.start") == before
    assert tuple(page.figures["sweep"].trials) == RATES
    assert page.figures["sweep"].trials[3].diverged
    assert page.figures["sweep"].trials[0.03].moment == train(page, 7)
    do(page, "diagram.add_layer")
    assert not page.figures["sweep"].trials


def test_what_is_said_of_a_sweep_stays_true():
    page = open_page("points=20")
    page.act("sweep.set_epochs", "10")
    page.act("transport.train")
    assert said(page, "transport.status") == "Training."
    do(page, "sweep.start")
    assert said(page, "transport.status").startswith("Paused for the sweep")
    assert "lowest" in said(page, "sweep.status")
    do(page, "sweep.set_epochs", "30")
    assert "loss" not in said(page, "sweep.status") + said(page, "sweep.captions")


def test_a_stopped_sweep_names_no_winner():
    page = open_page("points=20")
    page.act("sweep.set_epochs", "1000")
    page.act("sweep.start")
    while len(page.figures["sweep"].trials) < 3:
        page.tick(0.0)
    do(page, "sweep.pause")
    assert "of 8 rates tried, so there is no winner" in said(page, "sweep.status")


def test_a_knob_can_be_typed_over():
    page = open_page()
    page.act("diagram.choose", "1 2")
    do(page, "inspector.set_knob:2", "−1,5")
    assert page.lab.run.model_now().layers[0].neurons[2].bias.data == -1.5
    do(page, "inspector.set_knob:2", "lots")
    assert "must be a number" in notice(page)


@pytest.mark.parametrize("seed", range(3))
def test_own_work_outlasts_any_order_of_controls_and_a_reload(seed):
    page, random = open_page("dataset=drawn"), Random(seed)
    scribble(page, "2", (0.2, 0.3), (0.7, 0.6))
    do(page, "exchange.paste", BIRDS.replace("\n", ",1\n", 40))
    drawing, lines = page.lab.supply.drawing, page.lab.supply.table.sheet.lines
    menus = {k: [*s.kind.menu][:5] for k, s in SETTINGS.items() if k not in NO_MENU}
    flags = [key for key, setting in SETTINGS.items() if setting.kind is FLAG]
    choices = [
        *((f"controls.set:{key}", text) for key in menus for text in menus[key]),
        *product([f"controls.set:{key}" for key in flags], (True, False)),
        *(("catalogue.pick", name) for name in [*DATA_LABELS, *["table", "penguins"] * 5]),
        *product(["table.choose_target"], "012"),
        *product([f"table.use_column:{n}" for n in "012"], (True, False)),
        *product([f"table.use_row:{n}" for n in (1, 8)], (True, False)),
        *product([f"table.choose_kind:{n}" for n in "02"], ("numbers", "words", "exact")),
        *[("transport.train",), ("transport.step",), ("transport.pause",), ("runs.rewind", 1)] * 5,
        *[("diagram.add_layer",), ("diagram.remove_layer",), ("my_work.bring_back",)] * 4,
        *[("sweep.start",), ("transport.reset",), ("inspector.set_knob:0", "2")] * 2,
        *[("diagram.choose", "2 1"), ("shading.point", "2 0"), ("results.ask:0", "1")] * 2,
    ]
    for _ in range(120):
        address, *arguments = random.choice(choices)
        if address == "my_work.bring_back":
            arguments = [random.choice(page.host.work.cards()).id]
        if arguments != ["digits"]:  # too slow to draw so often
            page.act(address, *arguments)
        if random.random() < 0.7:
            page.tick(0.0)
            page.save()
            assert not bad_numbers(draw_everything(page))
    page.act("sweep.pause")
    do(page, "transport.pause")
    again = reloaded(page)
    assert (again.lab.supply.drawing, again.lab.data) == (drawing, page.lab.data)
    tables = (table_in(again.host.work.files(card)) for card in again.host.work.cards("table"))
    assert lines in [table.sheet.lines for table in tables]


def test_a_hundred_changes_of_architecture_leave_nothing_behind():
    page = open_page("points=20")

    def living(changes):
        for change in range(changes):
            do(page, "diagram.resize:0", str(change % 10 + 1))
            train(page, 1)
            page.figures["wiring"].thumbnails(palette)
        gc.collect()
        return sum(isinstance(thing, Instance | TaskRun) for thing in gc.get_objects())

    after_a_few = living(20)
    assert living(100) <= after_a_few
