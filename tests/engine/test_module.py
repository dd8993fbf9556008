import json
import struct
from random import Random

import pytest

from fogwalk import MLP, SGD, Adam, Dense, Module, Value, fit, predict, train_step
from fogwalk.compiler.knobs import flat
from fogwalk.engine.safetensors import Packed

POINTS = [((n % 3, n % 5), n % 2) for n in range(8)]


class Helper:
    def __init__(self):
        self.gain = Value(1.5)


class Own(Module):
    def __init__(self, seed=0, width=3):
        random = Random(seed)
        self.layers = [Dense(2, width, random), Dense(width, 2, random)]
        self.extras = {"name": "own", "helper": Helper(), "again": self.layers[0]}
        self.extras["helper"].parent = self

    def forward(self, x):
        self.last = self.layers[1](self.layers[0](x).tanh()) * self.extras["helper"].gain
        return self.last


def numbers(part):
    return list(flat(part.parameters()))


def test_knobs_are_found_once_each_and_results_are_not_knobs():
    model = Own()
    model.optimizer = SGD([Value(0.0)])
    model((1, 2))
    assert list(model.named_parameters()) == [
        "layers.0.weights",
        "layers.0.bias",
        "layers.1.weights",
        "layers.1.bias",
        "extras.helper.gain",
    ]
    assert model.parameters() == list(model.named_parameters().values())


def test_parameters_written_by_hand_are_honoured():
    hidden = Value(1.0)

    class ByHand(Module):
        def __init__(self):
            self.knob, self.constant = Value(2.0), Value(3.0)

        def parameters(self):
            return [self.knob, hidden]

    outer = Module()
    outer.inner = ByHand()
    assert list(outer.named_parameters()) == ["inner.knob", "inner.parameters.1"]
    assert list(MLP([1, 1]).named_parameters())[-1] == "layers.0.neurons.0.bias"


def test_frozen_knobs_stay_put_whenever_they_were_frozen():
    plain, compiled = Own(), Own()
    for model in plain, compiled:
        optimizer = Adam(model.parameters(), 0.05, l2=0.1)
        for name in "layers.0", "layers.1":
            model.unfreeze().freeze(name)
            before = [numbers(layer) for layer in model.layers]
            if model is plain:
                for _ in range(5):
                    train_step(model, POINTS, optimizer)
            else:
                fit(model, POINTS, optimizer, steps=5)
            stayed = [
                numbers(layer) == old for layer, old in zip(model.layers, before, strict=True)
            ]
            assert stayed == [name == "layers.0", name == "layers.1"]
    assert numbers(compiled) == pytest.approx(numbers(plain), abs=1e-4)


def test_freezing_mistakes_are_named():
    model = Own()
    with pytest.raises(ValueError, match=r"no part called 'layer'. It has layers, extras"):
        model.freeze("layer")
    with pytest.raises(ValueError, match="Every knob is frozen"):
        fit(model.freeze(), POINTS, Adam(model.parameters()))


def test_knobs_are_saved_and_loaded_by_name(tmp_path):
    model = Own(seed=1)
    fit(model, POINTS, Adam(model.parameters()), steps=3)
    model.save_knobs(tmp_path / "own.safetensors")
    loaded = Own(seed=2).load_knobs(tmp_path / "own.safetensors")
    assert predict(loaded, [(1, 2)]) == predict(model, [(1, 2)])


def test_a_file_that_does_not_fit_changes_nothing(tmp_path):
    Own(seed=1).save_knobs(path := tmp_path / "own.safetensors")
    more, fewer = Own(), Own()
    more.more = Value(0.0)
    del fewer.extras
    for model, reason in (
        (Own(width=4), r"layers.0.weights has the shape \(2, 3\), not \(2, 4\)"),
        (more, "it has no more"),
        (fewer, "it has extras.helper.gain, which the model lacks"),
    ):
        before = numbers(model)
        with pytest.raises(ValueError, match=reason):
            model.load_knobs(path)
        assert numbers(model) == before
    path.write_bytes(path.read_bytes()[:-1] + b"!")
    with pytest.raises(ValueError, match="damaged"):
        Own().load_knobs(path)


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("F64", struct.pack("<2d", 1.5, -3)),
        ("F16", struct.pack("<2e", 1.5, -3)),
        ("BF16", bytes.fromhex("c03f40c0")),
    ],
)
def test_other_widths_of_number_are_read(kind, body):
    entry = {"dtype": kind, "shape": [2], "data_offsets": [0, len(body)]}
    header = json.dumps({"x": entry, "__metadata__": None}).encode()
    packed = Packed(len(header).to_bytes(8, "little") + header + body)
    assert packed.read("x", (2,)).tolist() == [1.5, -3]
