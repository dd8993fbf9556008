"""What the workshop's Jupyter notebook calls. publish/notebook.py makes the notebook itself."""

from contextlib import suppress
from pkgutil import resolve_name
from typing import NamedTuple

from ...cells import results
from ...cells.errors import explain
from ...cells.example import Mistake, Names
from ...draw.notebook import on_paper
from ...ui.markup import Html, join
from .ours import our_versions
from .steps import STEPS


class Verdict(NamedTuple):
    passed: bool
    words: str
    picture: Html

    def __repr__(self) -> str:
        return f"{'Correct.' if self.passed else 'Not yet.'} {self.words}"

    def _repr_html_(self) -> str:
        said = results.praise if self.passed else results.hint
        return on_paper(join(said(self.words), self.picture))


def check(key: str, names: Names) -> Verdict:
    """Checks a step, and draws what its code gives. `names` are the notebook's `globals()`."""
    example, picture = STEPS[key].example, Html()
    with suppress(Exception):  # the check will say what is wrong
        reports = resolve_name(example.picture)(names)
        picture = join(results.DRAWINGS[kind](*details) for kind, *details in reports)
    try:
        return Verdict(True, resolve_name(example.check)(names), picture)
    except Mistake as mistake:
        return Verdict(False, str(mistake), picture)
    except Exception as error:
        error.add_note(explain(error, "")[1])
        raise


def borrow(key: str, names: Names) -> None:
    """Runs our version of a step in place of the student's, and shows it."""
    code = our_versions()[key]
    exec(code, names)
    print(f"# Borrowed\n{code}")
