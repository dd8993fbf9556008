"""Records the runs that part 4 shows on its cover and on paper: python -m harness.gpt_recording"""

import json
from time import process_time

from fogwalk.lessons.gpt.figures.recite import AMOUNTS
from fogwalk.lessons.gpt.saved import progress_of
from fogwalk.lessons.gpt.settings import STEPS
from fogwalk.publish.files import site_folder
from harness.gpt_page import Visit

FILE = site_folder() / "pages" / "gpt" / "recorded.json"


def recorded():
    return json.loads(FILE.read_text("utf-8"))


def rounded(data):
    return json.loads(json.dumps(data), parse_float=lambda number: round(float(number), 3))


def record():
    visit = Visit(link="", letters=None).train_to(STEPS)
    for amount in reversed(AMOUNTS):
        visit.act("recite.choose", amount)
        visit.act("recite.train")
        visit.work()
    visit.act("assistant.teach", "tuned")
    visit.work()
    visit.act("race.train")
    while visit.race.training:
        visit.host.pool.work(process_time)
    kept = {name: getattr(visit, name).keep() for name in ("recite", "race", "assistant")}
    runs = rounded({"train": progress_of(visit.learner)} | kept)
    lines = (f"{json.dumps(name)}: {json.dumps(run)}" for name, run in runs.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    record()
