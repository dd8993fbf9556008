"""Our version of each step, on a desktop. The site gets them as data, if it has answers."""

import tomllib
from importlib.resources import files

from .steps import STEPS


def our_versions() -> dict[str, str]:
    answers = tomllib.loads(files(__package__).joinpath("answers.toml").read_text("utf-8"))
    return {key: STEPS[key].filled_with(gaps) for key, gaps in answers.items()}
