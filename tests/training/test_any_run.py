import json
import math

import pytest

from fogwalk import MLP, SGD, Adam, datasets, fit, mean_loss, squared_error
from fogwalk.compiler.trainer import Trainer
from fogwalk.engine.texts import passages
from fogwalk.language.gpt import GPT
from fogwalk.language.tokenizer import Tokenizer
from fogwalk.training.checkpoint import pack, unpack
from fogwalk.training.history import Grade
from fogwalk.training.run import BlewUp, Run
from fogwalk.training.steppers import InFrame

POINTS = datasets.sample(datasets.circle, 50, 0)
TEXT = "the fog walks, and the walker is in the fog. " * 8


def shuffled_run(model, points, past=()):
    def make_trainer():
        return Trainer(model, points, Adam(model.parameters(), 0.01), batch_size=8, seed=0)

    return Run(model, make_trainer, lambda knobs: Grade(), past)


def test_a_run_is_fit_however_it_is_cut_and_through_a_reload():
    model = MLP([2, 4, 1])
    losses = fit(model, POINTS, Adam(model.parameters(), 0.01), 100, batch_size=8)
    run = shuffled_run(MLP([2, 4, 1]), POINTS)
    assert run.train(40, most_steps=7) == 7
    assert (run.now.age, len(run.taken)) == (0, 7)
    run.train(40)
    kept = json.loads(json.dumps(pack(run.history)))
    later = shuffled_run(MLP([2, 4, 1]), POINTS, unpack(kept, 17))
    assert later.now == run.now
    stepper = InFrame(lambda error: None)
    stepper.start(later)
    stepper.work(100, seconds=1e12)
    assert [k.data for k in later.model_now().parameters()] == [k.data for k in model.parameters()]
    assert later.now.train_loss == pytest.approx(sum(losses[-11:]) / 11)
    assert [(m.age, bool(m.knobs)) for m in later.history] == [(0, False), (40, False), (100, True)]
    with pytest.raises(ValueError, match="another model"):
        unpack(kept, 18)


def test_a_gpt_is_measured_on_text_that_is_held_back():
    tokenizer = Tokenizer.letters(TEXT)
    tokens, gpt = tokenizer.encode(TEXT), GPT(tokenizer, context=8, width=8, blocks=1, heads=1)
    held = passages(tokens[300:], 8, step=8)

    trainer = Trainer(gpt, passages(tokens[:300], 8), Adam(gpt.parameters()), batch_size=8, seed=0)
    trainer.run(0)
    batches = trainer.array_backend.held_back(held)

    def grade(knobs):
        trainer.set_numbers(knobs)
        return Grade(test_loss=trainer.array_backend.loss_on(batches))

    run = Run(gpt, lambda: trainer, grade)
    assert run.now.test_loss == pytest.approx(math.log(len(set(TEXT))), rel=0.05)
    run.train(60)
    assert run.now.test_loss == pytest.approx(mean_loss(run.model_now(), held), rel=1e-4)
    assert run.now.test_loss < 0.8 * math.log(len(set(TEXT)))


@pytest.mark.parametrize("stride", [1, 7, 500])
def test_divergence_goes_back_to_a_healthy_moment_from_which_a_lower_rate_learns(stride):
    model, points = MLP([1, 1]), [((2.0,), 1.0)]
    optimizer = SGD(model.parameters(), 0.001)

    def grade(knobs):
        return Grade((2 * knobs[0] + knobs[1] - 1) ** 2)

    run = Run(model, lambda: Trainer(model, points, optimizer, squared_error), grade)
    run.train(20)
    run.go_to(run.now)
    healthy, optimizer.rate = run.now, 0.3  # the miss now doubles with each step
    with pytest.raises(BlewUp):
        while True:
            run.train(run.now.age + stride)
    assert run.now == run.history[-1] == healthy
    optimizer.rate = 0.01
    run.train(200)
    assert run.now.train_loss < 1e-9


def test_a_long_run_that_blows_up_loses_only_its_last_few_hundred_steps():
    model = MLP([1, 1])
    optimizer = SGD(model.parameters(), 0.001, schedule=lambda step: 1 if step < 1000 else 300)
    run = Run(model, lambda: Trainer(model, [((2.0,), 9.0)], optimizer, squared_error))
    with pytest.raises(BlewUp):
        while True:
            run.train(run.now.age + 10)
    assert 500 <= run.now.age <= 800 and run.history[-1] is run.now


def test_one_odd_batch_among_good_ones_is_no_divergence():
    model, points = MLP([1, 1]), [((0.0,), 0.0)] * 9 + [((0.0,), 5.0)]
    optimizer = SGD(model.parameters(), 0.001)
    run = Run(model, lambda: Trainer(model, points, optimizer, squared_error, batch_size=1))
    run.watch.worst_loss = 1.0
    run.train(100)
    assert run.now.age == 100 and max(run.now.recent_losses) > 20


def test_a_run_that_sets_out_as_a_wreck_is_let_learn():
    model = MLP([1, 1])
    optimizer = SGD(model.parameters(), 0.01)
    run = Run(model, lambda: Trainer(model, [((2.0,), 50.0)], optimizer, squared_error))
    run.watch.worst_loss = 1.0
    run.train(100)
    assert run.now.train_loss < 0.01
