"""Part 4 with no browser. Its pool works only when it is told to."""

from functools import cache

from fogwalk.lessons.gpt.page import make_page
from fogwalk.publish.data import plays, shakespeare
from fogwalk.ui.host import Host
from harness.controls import upload, views

SMALL = "blocks=1&width=16"


@cache
def the_plays():
    return plays.build()["plays.txt"]


part_3s_model = cache(shakespeare.build)


class Visit:
    """`visit.name` is a figure. By default the model is small, and the plays are cut short."""

    def __init__(self, store=None, link=SMALL, letters=40_000):
        self.host = Host(link, store, {"plays.txt": the_plays()[:letters]} | part_3s_model())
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

    def reloaded(self, **options):
        self.page.leave()
        letters = len(self.host.data["plays.txt"])
        return Visit(self.store, **{"link": self.host.link, "letters": letters} | options)

    def shown(self):
        return dict(views(self.page))
