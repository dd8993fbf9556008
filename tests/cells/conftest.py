import html
import re

import pytest

from fogwalk.cells import running
from fogwalk.cells.cell import Cell
from fogwalk.cells.examples import EXAMPLES


@pytest.fixture(scope="session")
def run():
    """Runs code as a worker would, and gives the cell that heard its reports."""

    def run_cell(code=None, name="scratch"):
        cell = Cell(name, EXAMPLES[name])
        reports = []
        cell.begin()
        with pytest.raises(StopIteration):  # it finishes without waiting for anything
            running.run(name, cell.code if code is None else code, reports.append).send(None)
        for report in reports:
            cell.receive(report)
        assert not cell.running
        cell.text = html.unescape(re.sub("<[^>]*>", "", cell.output()))
        return cell

    return run_cell
