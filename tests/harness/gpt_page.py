"""Part 4 with no browser. Its pool works only when it is told to."""

from functools import cache

from fogwalk.lessons.gpt.page import make_page
from fogwalk.publish.data import counted, plays, shakespeare
from fogwalk.ui.host import Host
from harness.controls import upload, views

SMALL = "blocks=1&width=16"


@cache
def the_plays():
    return plays.build()["plays.txt"]


@cache
def data(letters=40_000):
    text = the_plays()[:letters]
    return {"plays.txt": text} | counted.counted(text.decode()) | shakespeare.build()


class Visit:
    """`visit.name` is a figure. By default the model is small, and the plays are cut short."""

    def __init__(self, store=None, link=SMALL, letters=40_000, is_reload=False):
        self.host, self.letters = Host(link, store, data(letters)), letters
        if is_reload:
            self.host.set_link(link)
        self.store, self.page = self.host.store, make_page(self.host)
        self.act, self.studio = self.page.act, self.page.figures["train"].studio

    def __getattr__(self, name):
        return self.page.figures[name]

    @property
    def learner(self):
        return self.studio.learner

    @property
    def knobs(self):
        return self.learner.latest.knobs

    def work(self, done=lambda: False, knobs_a_second=3e7):
        """The clock is that of a machine on which a step's time goes by the model's size."""
        while (pool := self.host.pool) and pool.orders and not done():
            pool.work(lambda: pool.trainer.steps * (pool.backend.count + 15_000) / knobs_a_second)

    def train_to(self, step):
        """A step at which a stretch ends, as one does at every test."""
        self.act("train.train")
        self.work(lambda: self.learner.now.age >= step)
        self.act("train.pause")
        assert self.learner.now.age == step
        return self

    def open(self, name, content, size=None):
        self.act("train.open", upload(name, content, size))
        return self.train.alert()

    def saved(self):
        self.act("train.save")
        return self.host.downloads["my-gpt.zip"]

    def type(self, record, text):
        self.store.put(record, text)
        self.page.hear(record)

    def play(self):
        while self.page.playing:
            self.page.tick(0)

    def written(self):
        self.play()
        return "".join(self.write.voice.spell(self.write.written))

    def reloaded(self, link=None):
        """Or, with a `link`, opened by that."""
        self.page.leave()
        return Visit(self.store, link or self.host.link, self.letters, is_reload=not link)

    def follow(self, link):
        """As by a click on a link. Back is `train.follow_link` alone."""
        self.host.shown_links.discard(link)
        self.act("train.follow_link", f"#{link}")

    def kept(self):
        """The words of each model in My work, the newest first."""
        cards = self.host.work.cards("train")
        return [", ".join([card.label.title, *card.label.details]) for card in cards]

    def bring_back(self, words):
        [card] = [
            c
            for c, kept in zip(self.host.work.cards("train"), self.kept(), strict=True)
            if words in kept
        ]
        self.act("my_work.bring_back", card.id)
        assert not self.my_work.problem
        return self

    def shown(self):
        return dict(views(self.page))
