import re

import pytest

from fogwalk.lesson.page import make_page


class Lesson:
    """The lesson without a browser. `lesson.name` is a figure."""

    def __init__(self):
        self.page = make_page()
        self.act = self.page.act

    def __getattr__(self, name):
        return self.page.figures[name]

    def finish(self):
        self.page.tick(0, reduced_motion=True)

    def walk(self, figure, preset):
        self.act(f"{figure}.choose_preset", preset)
        self.act(f"{figure}.walk")
        self.finish()
        return self.page.figures[figure].walker.walk

    def views(self):
        """Everything that can be shown, by address."""
        for name, figure in self.page.figures.items():
            if not type(figure).__module__.startswith("fogwalk.lesson"):
                continue  # the cells need a worker
            for member in dir(type(figure)):
                role = getattr(getattr(type(figure), member), "role", None)
                if role in ("view", "drawing", "aside"):
                    yield f"{name}.{member}", getattr(figure, member)()
                elif role == "picture":
                    getattr(figure, member)(lambda _: (10, 117, 99))

    def assert_presentable(self):
        for address, content in self.views():
            assert not re.search(r"\b(nan|inf|None)\b", content), address

    def readout(self, name, markup):
        text = re.search(f'data-readout="{name}">([^<]*)', markup)[1]
        return float(text.replace("−", "-"))


@pytest.fixture
def lesson():
    return Lesson()
