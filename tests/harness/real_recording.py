"""`python -m harness.real_recording` asks the real model for all that part 6 shows as recorded."""

import json

from fogwalk.draw.tokens import likeliest
from fogwalk.lessons.real.figures import chat, heads, tailor
from fogwalk.lessons.real.figures.parts import said
from fogwalk.lessons.real.lab import Lab
from fogwalk.lessons.real.model import Model, key_of
from fogwalk.lessons.real.page import figures_of
from fogwalk.publish import model
from fogwalk.publish.files import site_folder
from fogwalk.ui.host import Host
from fogwalk.ui.model_worker import ModelWorker

FILE = site_folder() / "pages" / "real" / "recorded.json"


def record(lab):
    answers = {}

    def ask(request):
        name, *arguments = request
        if key_of(request) not in answers:
            items = getattr(lab, name)(*arguments)
            answers[key_of(request)] = [item for item in items if item is not None]
        return answers[key_of(request)]

    figures = figures_of(Host(), Model(ModelWorker()))
    ask(figures["chat"].request([said("user", chat.EXAMPLE)], False))
    for name in "memory", "shots", "invention", "map", "journey", "swap", "prejudice":
        for texts in figures[name].examples.values():
            for request in figures[name].requests(texts):
                ask(request)

    survey = figures["heads"]
    [survey.found] = ask(survey.requests(survey.first)[0])
    for count in 0, *heads.SWITCHED:
        survey.off = likeliest(survey.strengths(0), count)
        ask(survey.requests(survey.first)[1])

    patch = ask(("tune", tailor.chats_in(tailor.PIRATE))).pop()
    list(lab.take_patch(patch))
    for request in figures["tune"].requests(figures["tune"].first):
        ask(request)
    return json.loads(json.dumps({"version": 1, "answers": answers}))


if __name__ == "__main__":
    text = json.dumps(record(Lab(model.rounded())), ensure_ascii=False, separators=(",", ":"))
    FILE.write_text(text + "\n", "utf-8")
