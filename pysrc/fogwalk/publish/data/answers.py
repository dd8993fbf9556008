"""Our version of each of the workshop's steps. A build with no answers has none in this file."""

import json

from fogwalk.lessons.workshop.ours import our_versions
from fogwalk.lessons.workshop.record import ANSWERS
from fogwalk.publish.files import Tree

WITHHELD = {ANSWERS: b"{}"}


def build() -> Tree:
    return {ANSWERS: json.dumps(our_versions()).encode()}
