"""Part 5 with no browser. To record the runs that it prints: python -m harness.assistant_page"""

import json
from functools import cache

from fogwalk.lessons.assistant.page import make_page
from fogwalk.publish.data import names
from fogwalk.publish.files import site_folder
from harness.lessons import Lesson

FILE = site_folder() / "pages" / "assistant" / "recorded.json"
FIGURES = ("chat", "caution", "thumbs", "gaming", "working", "reward", "calculator", "slant")

data = cache(names.build)


def work(page, stretches=10**6):
    """Be the workers, until they have no more orders."""
    for _ in range(stretches):
        if not (page.host.pool and page.host.pool.orders):
            return
        page.host.pool.work()


class Visit(Lesson):
    def __init__(self, make_page=make_page, store=None, names=None, seed=None):
        super().__init__(make_page, store, names or data())
        for name in FIGURES if seed is not None else ():
            self.page.figures[name].seed = seed
            self.page.figures[name].begin()

    def do(self, address, *arguments):
        self.act(address, *arguments)
        work(self.page)

    def train(self, name, setting=None, *choices):
        for choice in choices or [None]:
            if setting:
                self.act(f"{name}.{setting}", choice)
            self.do(f"{name}.train")
        return self.page.figures[name]

    def ask(self, question):
        self.do("chat.say", question)
        return self.chat.world.words.decode(self.chat.turns[-1][1][:-1])


def for_paper(kept):
    """No knobs, and of the rounds only the first and the last."""
    for result in kept["results"].values():
        if isinstance(result, list) and len(result) > 2 and str(result[0]).startswith("[("):
            result[1:-1] = [[]] * (len(result) - 2)
    return kept | {"stages": {name: [age, ""] for name, (age, *_) in kept["stages"].items()}}


def record():
    visit = Visit()
    for question in "Where does Gale live?", "What does it eat?":
        visit.ask(question)
    visit.train("caution", "choose", "0", "0.99", "0.75")
    visit.train("thumbs")
    visit.act("thumbs.rate_for_me")
    visit.train("thumbs")
    visit.train("gaming", "choose", "1", "0.2", "0")
    visit.train("working", "choose", "at once", "working")
    for name in "reward", "calculator", "slant":
        visit.train(name)
    kept = {name: for_paper(getattr(visit, name).keep()) for name in FIGURES}
    lines = (f"{json.dumps(name)}: {json.dumps(run)}" for name, run in kept.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    record()
