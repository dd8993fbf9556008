"""The library on the page's own thread, where the stack is smallest."""

import pytest

from fogwalk import MLP, Adam, fit
from harness.pages import python_on_page

POINTS = [((n / 7 - 1, (n * n % 5) / 2 - 1), n % 2) for n in range(13)]


def test_the_library_in_pyodide(new_page, site_url):
    python = python_on_page(new_page(), site_url)
    python("from fogwalk import *")

    python("values = [Value(1) for _ in range(100_000)]; total = sum(values); total.backward()")
    python("import gc; alive = len(gc.get_objects()); del total")
    assert python("sum(value.grad for value in values)") == 100_000
    assert python("alive - len(gc.get_objects())") > 100_000

    model = MLP([2, 8, 8, 1])
    on_desktop = fit(model, POINTS, Adam(model.parameters()), 30)[-1]
    start = f"model = MLP([2, 8, 8, 1]); points = {POINTS}; adam = Adam(model.parameters())\n"
    assert python(start + "fit(model, points, adam, 30)[-1]") == on_desktop
    plain = python(start + "[train_step(model, points, adam) for _ in range(30)][-1]")
    assert plain == pytest.approx(on_desktop, rel=1e-4)
