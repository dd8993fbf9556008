"""Arrays, models and losses, in a notebook and in a cell."""

import json
import math
import pickle
import re
from html import unescape
from random import Random

import pytest

from fogwalk import GPT, MLP, SGD, Array, Dense, Module, Tokenizer, Value, fit
from fogwalk.draw.notebook import COLOURS
from fogwalk.publish.files import site_folder
from harness.cells import finished, lone_cell


def words(html):
    text = re.sub(r"<style>.*?</style>|<[^>]+>", " ", html, flags=re.S)
    return " ".join(unescape(text).split())


def test_a_small_array_shows_its_numbers():
    table = Array([[1, -2.5], [math.inf, 12345]])
    assert words(table._repr_html_()) == "1.0 −2.5 ∞ 12345.0 An array of shape (2, 2)."
    assert Value(table)._repr_html_() == table._repr_html_()
    assert Value(1.0)._repr_html_() is None  # which leaves a notebook the graph


def test_a_stack_shows_its_first_tables():
    shown = words(Array(range(12), (2, 3, 1, 2))._repr_html_())
    assert shown.startswith("[0, 0] 0 1 [0, 1] 2 3 [0, 2] 4 5 [1, 0] 6 7 An array")
    assert shown.endswith("the first 4 of its 6 tables.")


def test_a_large_array_is_a_heat_map_of_bounded_size():
    html = Array([math.nan, *range(1, 300 * 200)], (300, 200))._repr_html_()
    assert 'class="heat"' in html and len(html) < 150_000 and "nan" not in html
    assert "from 1 to 59999" in words(html) and "undefined" in html
    assert words(html).endswith("One row in 5 is drawn. One column in 3 is drawn.")


def test_a_model_shows_its_parts_and_knobs():
    gpt = GPT(Tokenizer.letters("abc"), context=4, width=8, blocks=3, heads=2).freeze("places")
    total, shown = sum(len(knob.data.numbers) for knob in gpt.parameters()), gpt._repr_html_()
    assert "places 4×8 frozen 32" in words(shown)
    assert "widen Dense: weights 8×32, bias 32 288" in words(shown)
    assert "blocks.2 Block, like blocks.0 872" in words(shown)
    assert words(shown).endswith(f"GPT has {total:,} knobs, of which 32 are frozen.")
    assert words(MLP([2, 3, 1])._repr_html_()).endswith(
        "layers.0 Layer 9 layers.1 Layer 4 MLP has 13 knobs."
    )


def test_names_stay_text():
    model = Module()
    model.parts = {"<img src=x>": Dense(1, 1, Random(0))}
    assert "<img" not in model._repr_html_()


def test_losses_are_a_list_that_shows_as_a_curve():
    model = MLP([1, 1])
    losses = fit(model, [((1,), 1)], SGD(model.parameters()), steps=30)
    assert losses == json.loads(json.dumps(losses)) == pickle.loads(pickle.dumps(losses))
    assert 'class="loss"' in losses._repr_html_()
    assert "Over 30 steps the loss goes from" in losses._repr_html_()


@pytest.mark.parametrize("last", ["Value([[1, 2]])", "Value([1] * 99).data", "MLP([2, 3, 1])"])
def test_a_cell_shows_what_a_notebook_does(last):
    cell = finished(lone_cell(), f"from fogwalk import MLP, Value\n{last}")
    (shown,) = cell.results
    assert shown in eval(last)._repr_html_()


def test_a_notebook_has_the_sites_colours():
    light = (site_folder() / "styles/colours.css").read_text().partition("@media")[0]
    assert all(f"--{role}: {colour};" in light for role, colour in COLOURS.items())
