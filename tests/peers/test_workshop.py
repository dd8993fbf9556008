"""The workshop's notebook under Jupyter itself, with its whole run of training."""

import re

import nbformat
from nbclient import NotebookClient

from harness.workshop import filled_notebook


def test_the_notebook_passes_trains_and_writes(tmp_path):
    notebook = nbformat.from_dict(filled_notebook())
    nbformat.validate(notebook)
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = {cell.id: cell.get("outputs", []) for cell in notebook.cells}
    verdicts = [shown[0].data["text/html"] for id, shown in outputs.items() if "-check" in id]
    assert ["Correct." in verdict for verdict in verdicts] == [True] * 12
    printed = "".join(output.get("text", "") for output in outputs["train"] + outputs["write"])
    print(printed[-500:])
    assert float(re.search(r"Held-back loss: (\S+)", printed)[1]) < 2  # pairs of letters cost 2.5
    assert re.search(r"ROMEO:\n.*\b(the|and|you)\b", printed, re.DOTALL)
