"""Each operation on arrays, and models written with them, beside PyTorch's own."""

from random import Random

import pytest
import torch
from torch.nn import functional
from transformers import LlamaConfig, LlamaForCausalLM

from fogwalk import SGD, Conv, Value, fit, max_pool, train_step
from fogwalk.compiler import ArrayEvaluator
from fogwalk.compiler.symbols import slopes_of
from fogwalk.engine.arrays import data_of, numbers_of, repeat
from harness.array_programs import random_array
from harness.operations import (
    INDEXING,
    INDICES,
    OTHERS,
    RESPELT,
    operands,
    weighed,
    work_out,
)
from harness.own_models import lessons

THEIR_NAMES = vars(torch) | {"cross_entropy": functional.cross_entropy, "range": range}


def tensor(data):
    return torch.tensor(Value(data).tolist(), dtype=torch.float64)


def assert_same(ours, theirs, within):
    assert list(numbers_of(repeat(data_of(ours), tuple(theirs.shape)))) == pytest.approx(
        theirs.flatten().tolist(), rel=within, abs=within
    )


def assert_matches(ours, theirs, knobs):
    """The result and every slope, plain and compiled."""
    tensors = [tensor(knob.data).requires_grad_() for knob in knobs]
    result = theirs(*tensors)
    total = (result * tensor(random_array(Random(1), tuple(result.shape)))).sum()
    expected = [result, *torch.autograd.grad(total, tensors, materialize_grads=True)]

    def results(indices):
        return [result := ours(Value(indices)), *slopes_of(weighed(result), knobs)]

    plain, compiled = results(INDICES), ArrayEvaluator(results, [(3,)], knobs)(INDICES)
    assert plain[0].shape == result.shape
    for wanted, slow, quick in zip(expected, plain, compiled, strict=True):
        assert_same(slow, wanted, 1e-9)
        assert_same(quick, wanted, 1e-4)


@pytest.mark.parametrize("expression", [*INDEXING, *OTHERS, *RESPELT])
def test_each_operation(expression):
    def theirs(x, y):
        spelt = RESPELT.get(expression, expression)
        return work_out(spelt, x, y, torch.tensor(INDICES), THEIR_NAMES)

    x, y = operands()
    assert_matches(lambda indices: work_out(expression, x, y, indices), theirs, [x, y])


def their_conv(x, weights, bias):
    return functional.conv2d(x, weights.permute(3, 2, 0, 1), bias, padding="same")


@pytest.mark.filterwarnings("ignore:Using padding='same'")
@pytest.mark.parametrize("sizes", [(1, 8, 3, 2), (3, 5, 2, 3), (2, 4, 5, 1), (5, 1, 1, 2)])
def test_conv_and_max_pool(sizes):
    channels, filters, size, pool = sizes
    conv = Conv(channels, filters, size, Random(0))
    picture = Value(random_array(Random(0), (7, 9, channels)))

    def theirs(x, weights, bias):
        maps = their_conv(x.permute(2, 0, 1), weights, bias)
        return functional.max_pool2d(maps, pool).permute(1, 2, 0)

    assert_matches(lambda _: max_pool(conv(picture), pool), theirs, [picture, *conv.parameters()])


def dense(k, name, x):
    return x @ k[f"{name}.weights"] + k[f"{name}.bias"]


def makemore(k, x):
    return torch.tanh(k["C"][x].flatten(1) @ k["W1"] + k["b1"]) @ k["W2"] + k["b2"]


def rnn(k, tokens):
    weights = k["cell.weights"].T
    knobs = {
        "weight_ih_l0": weights[:, :8],
        "weight_hh_l0": weights[:, 8:],
        "bias_ih_l0": k["cell.bias"],
        "bias_hh_l0": 0 * k["cell.bias"],
    }
    inputs = k["embeddings"][tokens], k["start"].expand(1, len(tokens), -1)
    states, _ = torch.func.functional_call(torch.nn.RNN(8, 8, batch_first=True), knobs, inputs)
    return dense(k, "out", states)


def joined_heads(k, tokens):
    def level(name, x):
        return functional.layer_norm(x, [8], k[f"{name}.gain"], k[f"{name}.bias"])

    def head(name, x):
        parts = (dense(k, f"{name}.{part}", x) for part in ("query", "key", "value"))
        return functional.scaled_dot_product_attention(*parts, is_causal=True)

    x = k["embeddings"][tokens] + k["places"]
    for at in "blocks.0", "blocks.1":
        mixes = [head(f"{at}.heads.{n}", level(f"{at}.before_lookup", x)) for n in range(2)]
        x = x + dense(k, f"{at}.out", torch.cat(mixes, -1))
        neurons = dense(k, f"{at}.widen", level(f"{at}.before_network", x))
        x = x + dense(k, f"{at}.narrow", functional.gelu(neurons, approximate="tanh"))
    return level("before_scores", x) @ k["embeddings"].T


def convnet(k, pixels):
    x = pixels.double().view(-1, 1, 9, 9)
    for at in "convs.0", "convs.1":
        x = functional.max_pool2d(their_conv(x, k[f"{at}.weights"], k[f"{at}.bias"]).relu(), 2)
    return dense(k, "out", x.permute(0, 2, 3, 1).flatten(1))


def llama_block(k, tokens):
    sizes = {"hidden_size": 16, "intermediate_size": 20, "num_hidden_layers": 1}
    config = LlamaConfig(vocab_size=7, num_attention_heads=4, num_key_value_heads=2, **sizes)
    layer = {
        "input_layernorm": k["before_lookup.gain"],
        "post_attention_layernorm": k["before_network.gain"],
        **{f"self_attn.{name[0]}_proj": k[name].T for name in ("query", "key", "value", "out")},
        **{f"mlp.{name}_proj": k[name].T for name in ("gate", "up", "down")},
    }
    knobs = {f"model.layers.0.{name}.weight": knob for name, knob in layer.items()}
    knobs |= dict.fromkeys(["model.embed_tokens.weight", "lm_head.weight"], k["embeddings"])
    knobs["model.norm.weight"] = k["last.gain"]
    return torch.func.functional_call(LlamaForCausalLM(config), knobs, (tokens,)).logits


TWINS = dict(zip(lessons(), [makemore, rnn, joined_heads, convnet, llama_block], strict=True))


@pytest.mark.parametrize("name", TWINS)
@pytest.mark.parametrize("compiled", [False, True])
def test_a_model_has_pytorchs_loss_and_slopes(name, compiled):
    make, points = lessons()[name]
    if isinstance(points[0][1], list):  # padding, which PyTorch averages by token
        points[0][1][2:] = [-1, -1, -1]
    model = make()
    ours = model.named_parameters()
    theirs = {name: tensor(knob.data).requires_grad_() for name, knob in ours.items()}
    inputs, answers = map(torch.tensor, zip(*points, strict=True))
    scores = TWINS[name](theirs, inputs)
    loss = functional.cross_entropy(scores.flatten(0, -2), answers.flatten(), ignore_index=-1)
    loss.backward()

    optimizer = SGD(model.parameters())
    found = (
        fit(model, points, optimizer, 1)[0] if compiled else train_step(model, points, optimizer)
    )
    assert found == pytest.approx(loss.item(), rel=1e-5)
    for name, knob in ours.items():
        assert_same(knob.grad, theirs[name].grad, 1e-5)
