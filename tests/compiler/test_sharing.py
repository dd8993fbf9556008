"""A model among threads, forked processes, limits and Ctrl+C."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random
from textwrap import dedent

import pytest

from fogwalk import MLP, SGD, Adam, Dense, Module, Value, fit, mean_loss, predict
from fogwalk.compiler.arrays import agreement, descent
from fogwalk.compiler.arrays.cores import Team
from fogwalk.compiler.knobs import flat
from fogwalk.compiler.symbols import hiding_the_step, trace
from fogwalk.engine.interrupts import uninterrupted

POINTS = [((n / 7, 1 - n / 5), n % 2) for n in range(8)]
INPUTS = [inputs for inputs, _ in POINTS]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it forks, or sets a limit")


class Keeping(Module):
    """Keeps its last result, as the layers in Karpathy's lessons do."""

    def __init__(self, inner):
        self.inner = inner

    def __call__(self, x):
        self.out = self.inner(x)
        return self.out


MODELS = {
    "scalars": lambda: MLP([2, 12, 1]),
    "arrays": lambda: Dense(2, 2, Random(0)),
    "own scalars": lambda: Keeping(MLP([2, 6, 1])),
    "own arrays": lambda: Keeping(Dense(2, 2, Random(0))),
}


@pytest.fixture
def restless_threads():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


@pytest.mark.parametrize("kind", MODELS)
def test_threads_share_a_model(kind, restless_threads):
    model = MODELS[kind]()

    def ask(_):
        return predict(model, INPUTS), mean_loss(model, POINTS), flat(model.parameters())

    expected = ask(0)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(20))) == [expected] * 20
    assert ask(0) == expected


@pytest.mark.parametrize("kind", ["own scalars", "own arrays"])
def test_no_symbol_is_left_in_a_model(kind, monkeypatch):
    monkeypatch.setattr(agreement, "MOST_PLAIN_WORK", 0)  # as if too large for a plain call
    model = MODELS[kind]()
    model(INPUTS[0])
    for use in (
        lambda: predict(model, INPUTS),
        lambda: mean_loss(model, POINTS),
        lambda: fit(model, POINTS, SGD(model.parameters()), steps=1),
    ):
        use()
        assert type(model.out.sum().data) is float


def test_another_thread_sees_numbers_during_a_trace():
    knob, seen = Value(2.0), []
    optimizer = SGD([knob])

    def elsewhere():
        seen.append(((knob * 3).data, optimizer.steps))
        knob.data = 5.0

    def function(x):
        (thread := threading.Thread(target=elsewhere)).start()
        thread.join()
        return [knob * x]

    with hiding_the_step(optimizer):
        assert ("knob", 0) in trace(function, 1, [knob]).steps
    assert seen == [(6.0, 0)] and knob.data == 5.0
    assert (type(knob), type(optimizer)) == (Value, SGD)


def python(code):
    program = [sys.executable, "-c", dedent(code)]
    return subprocess.run(program, capture_output=True, text=True, timeout=120, check=True).stdout


@on_linux
def test_a_forked_pool_works_after_fit():
    code = """
        import multiprocessing
        from fogwalk import MLP, SGD, fit

        def learns(width):
            model = MLP([1, width, 1])
            first, *_, last = fit(model, [((1,), 1)] * width, SGD(model.parameters()), 9)
            return last < first

        learns(2)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(learns, [5, 9]).get(60))
    """
    assert python(code) == "[True, True]\n"


@on_linux
def test_four_gigabytes_of_addresses_are_enough():
    code = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9,) * 2)
        from fogwalk import GPT, Adam, Tokenizer, fit, passages

        gpt = GPT(Tokenizer.letters("ab"), context=32, width=32, blocks=1)
        losses = fit(gpt, passages([0, 1] * 99, 32), Adam(gpt.parameters()), 9, batch_size=16)
        print(losses[-1] < losses[0], len(gpt.write("a", 5)))
    """
    assert python(code) == "True 5\n"


@on_linux
def test_ctrl_c_abandons_a_long_step(monkeypatch):
    whole, cut = (Dense(2, 2, Random(0)) for _ in range(2))
    optimizer, work, stopped = Adam(cut.parameters()), Team._work, []

    def interrupted_in_the_third(team, *arguments):
        stopped.append(False)
        if len(stopped) == 3:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            while team.members[0].read(team.descent.stop, 1) == b"\0":
                pass
        work(team, *arguments)
        stopped[-1] = team.members[0].read(team.descent.loss, 4) == bytes(4)

    monkeypatch.setattr(descent, "WORK_TO_A_CALL", 0)
    monkeypatch.setattr(Team, "_work", interrupted_in_the_third)
    with pytest.raises(KeyboardInterrupt):
        fit(cut, POINTS, optimizer, steps=10)
    assert stopped == [False, False, True] and optimizer.steps in (1, 2)
    monkeypatch.undo()
    fit(cut, POINTS, optimizer, steps=10 - optimizer.steps)
    fit(whole, POINTS, Adam(whole.parameters()), steps=10)
    assert flat(cut.parameters()) == flat(whole.parameters())


def test_ctrl_c_waits_for_what_must_be_finished():
    done = []
    with pytest.raises(KeyboardInterrupt), uninterrupted():
        signal.raise_signal(signal.SIGINT)
        done.append(True)
    assert done


def test_a_model_may_hold_something_whose_attributes_cannot_be_copied():
    model = Keeping(Dense(2, 2, Random(0)))
    model.kind = list[int]
    assert len(fit(model, POINTS, Adam(model.parameters()), steps=2)) == 2
