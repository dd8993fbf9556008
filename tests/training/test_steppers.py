"""A figure whose steps are taken in the frame or on workers, with fresh points on the way."""

from random import Random

import pytest

from fogwalk import MLP, Adam, Dense, fit
from fogwalk.compiler import Trainer, flat, host
from fogwalk.training.run import Run
from fogwalk.ui.host import Host
from fogwalk.ui.page import Page
from fogwalk.ui.training_figure import TrainingFigure

ROUNDS, STEPS = 3, 10
MODELS = {
    "numbers": lambda: MLP([2, 4, 3]),
    "arrays": lambda: Dense(2, 3, Random(0)),
    "dropout": lambda: MLP([2, 4, 3], dropout=0.5),
}


def points_for(round, count=12):
    random = Random(round)
    return [((random.random(), random.random()), random.randrange(3)) for _ in range(count)]


def new_run(model):
    optimizer = Adam(model.parameters())
    return Run(model, lambda: Trainer(model, points_for(9), optimizer, batch_size=4, seed=0))


class Rounds(TrainingFigure):
    """As in learning from rewards, each round has points of its own."""

    def __init__(self, host, model, on_workers):
        self.on_workers, self.run = on_workers, new_run(model)
        super().__init__("rounds", host)

    def plan(self):
        while (round := self.run.now.age // STEPS) < ROUNDS:
            self.run.feed(points_for(round))
            self.run.goal = (round + 1) * STEPS
            yield self.run


def finish(page, pools):
    while page.figures["rounds"].training:
        if page.playing:
            page.tick(0)
        else:
            pools.add(page.host.pool)
            page.host.pool.work()


@pytest.mark.parametrize(
    ("kind", "on_workers"),
    [("numbers", False), ("arrays", False), ("arrays", True), ("dropout", True)],
)
def test_fresh_points_train_as_fit_would_with_no_new_compiling(kind, on_workers, monkeypatch):
    model = MODELS[kind]()
    optimizer = Adam(model.parameters())
    for round in range(ROUNDS):
        fit(model, points_for(round), optimizer, STEPS, batch_size=4)

    compiled, pools, instantiate, shown = set(), set(), host.instantiate, Host()
    figure = Rounds(shown, MODELS[kind](), on_workers)
    figure.run.resume()
    monkeypatch.setattr(host, "instantiate", lambda m: compiled.add(m) or instantiate(m))
    figure.run.trainer.backend.cores = 1  # each thread would have an instance of its own
    page = Page(shown, {"rounds": figure})
    page.act("rounds.train")
    finish(page, pools)
    assert figure.run.now.knobs == flat(model.parameters())
    assert not compiled and len(pools) == on_workers
    assert not shown.cores.queue


def test_a_model_of_arrays_takes_any_number_of_fresh_points():
    model, run = MODELS["arrays"](), new_run(MODELS["arrays"]())
    optimizer = Adam(model.parameters())
    for count in 3, 30:
        fit(model, points_for(0, count), optimizer, STEPS, batch_size=4)
        run.feed(points_for(0, count))
        run.train(run.now.age + STEPS)
    assert list(run.now.knobs) == pytest.approx(list(flat(model.parameters())), abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "points", "reason"),
    [
        ("numbers", points_for(0, 5), "12 points of 2 inputs, not 5 of 2"),
        ("arrays", [((1, 2, 3), 0)], "shapes"),
        ("arrays", [((1, 2), 7)], "7"),
        ("arrays", [], "no points"),
    ],
)
def test_points_that_do_not_fit_are_refused_and_change_nothing(kind, points, reason):
    run, untouched = new_run(MODELS[kind]()), new_run(MODELS[kind]())
    with pytest.raises(ValueError, match=reason):
        run.feed(points)
    run.train(STEPS)
    untouched.train(STEPS)
    assert run.now == untouched.now


@pytest.mark.parametrize("on_workers", [False, True])
def test_a_model_that_cannot_be_compiled_stops_its_figure_with_the_reason(on_workers):
    class Broken(Rounds):
        def plan(self):
            model = self.run.model
            yield Run(model, lambda: Trainer(model, [], Adam(model.parameters())))

    figure = Broken(shown := Host(), MODELS["arrays"](), on_workers)
    page = Page(shown, {"rounds": figure})
    page.act("rounds.train")
    finish(page, set())
    assert "no points" in figure.hold_up
