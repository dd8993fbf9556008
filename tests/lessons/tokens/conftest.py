import pytest

from fogwalk.lessons.tokens.page import make_page
from fogwalk.publish.data import names, romeo, vocabulary
from harness import lessons


class Lesson(lessons.Lesson):
    finish = lessons.Lesson.play_out

    def paste(self, text, material="names"):
        self.type(f"{material}/own", text)
        self.act(f"{material}.use_own")

    def train(self, name):
        self.act(f"{name}.train")
        self.finish()
        return self.page.figures[name]


@pytest.fixture(scope="session")
def data():
    return names.build() | romeo.build() | vocabulary.build()


@pytest.fixture
def lesson(data):
    return Lesson(make_page, data=data)


@pytest.fixture(scope="session")
def towns():
    starts = ["ash", "black", "bright", "cam", "chester", "ox", "stan", "win", "New Mil"]
    return [start + end for start in starts for end in ("ford", "ton", "by", "wick", "bridge")]
