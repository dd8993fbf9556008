"""Part 6 with no browser, and a small random Llama to stand in for the real one."""

from fogwalk.lessons.real.page import make_page
from fogwalk.lessons.real.serving import Server
from fogwalk.publish.data import recorded
from fogwalk.ui.model_worker import ModelWorker
from harness.cells import InlineHost
from harness.lessons import Lesson
from harness.llamas import llama_folder


def small_llama(folder):
    return llama_folder(folder, max_position_embeddings=512)


class InlineWorker(ModelWorker):
    """Runs a folder's model, or one that is open already, and only when it is told to `work`."""

    def __init__(self, folder=None, server=None):
        self.folder, self.server, self.jobs = folder, server or Server(), {}

    def open(self, folder=None):
        self.hear(self.server.open(folder or self.folder))

    def send(self, verb, number, request=None):
        if verb == "answer":
            self.jobs[number] = self.server.answer(number, request)
        elif number in self.jobs:
            self.jobs.pop(number).close()

    def end(self):
        self.jobs.clear()

    def work(self, reports=float("inf")):
        while self.jobs and reports > 0:
            number = next(iter(self.jobs))
            if (report := next(self.jobs[number], None)) is None:
                del self.jobs[number]
            elif report:
                reports -= 1
                self.hear(report)


class Visit(Lesson):
    def __init__(self, worker=None, store=None, data=None):
        self.worker = worker or ModelWorker()
        host = InlineHost(store=store, data=data or recorded.build())
        host.model_worker = lambda: self.worker
        self.page = make_page(host)
        self.act, self.store, self.model = self.page.act, host.store, self.loader.model

    def do(self, *call):
        self.act(*call)
        self.worker.work()

    def reloaded(self):
        self.page.save()
        return Visit(self.worker, self.store, self.page.host.data)
