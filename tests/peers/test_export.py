"""The playground's PyTorch script, run in PyTorch."""

import pytest

from harness.experiments import EXPERIMENTS, shown_outputs, trained_on
from harness.playground import download, train


@pytest.mark.parametrize(("link", "table"), EXPERIMENTS, ids=range(len(EXPERIMENTS)))
def test_the_pytorch_script_gives_the_pages_outputs_and_trains_alike(link, table):
    page, script = trained_on(link, table), {}
    exec(download(page, "pytorch"), script)
    for place, outputs in zip(*shown_outputs(page), strict=True):
        assert script["outputs"](*place) == pytest.approx(outputs, rel=1e-4, abs=1e-5)
    run = page.lab.run
    run.go_to(run.now._replace(optimizer_state=()))  # the script's optimizer starts afresh
    script["train"](2)
    theirs = script["loss"](script["TRAIN"]).item()
    assert theirs == pytest.approx(train(page, 2).train_loss, rel=1e-2)
