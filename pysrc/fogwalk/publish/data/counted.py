"""What counting scores on the plays, so that part 4 need not work it out on every first visit."""

import json

from fogwalk.language.recipe import Recipe, TextRun
from fogwalk.lessons.gpt.counting import counting_on, name_of
from fogwalk.publish.data import plays
from fogwalk.publish.files import Tree
from fogwalk.ui.slicing import finish


def build() -> Tree:
    return counted(plays.build()["plays.txt"].decode())


def counted(text: str) -> Tree:
    run = TextRun.start(text, Recipe())
    return {"counted.json": json.dumps({name_of(run): finish(counting_on(run))}).encode()}
