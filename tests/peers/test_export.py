"""The playground's PyTorch script, run in PyTorch."""

import pytest
import torch

from harness.experiments import EXPERIMENTS, shown_outputs, trained_on
from harness.playground import download, train


@pytest.mark.parametrize(("link", "table"), EXPERIMENTS, ids=range(len(EXPERIMENTS)))
def test_the_pytorch_script_gives_the_pages_outputs_and_trains_alike(link, table):
    page, script = trained_on(link, table), {}
    exec(download(page, "pytorch"), script)
    for place, outputs in zip(*shown_outputs(page), strict=True):
        assert script["outputs"](*place) == pytest.approx(outputs, rel=1e-4, abs=1e-5)
    theirs = []
    for seed in range(30 if "dropout" in link else 1):  # PyTorch draws other masks
        torch.manual_seed(seed)
        script["model"] = script["build"]()
        script["train"](2)
        theirs.append(script["loss"](script["TRAIN"]).item())
    run = page.lab.run
    run.go_to(run.now._replace(optimizer_state=()))  # the script's optimizer starts afresh
    assert 0.99 * min(theirs) <= train(page, 2).train_loss <= 1.01 * max(theirs)


def test_the_scripts_dropout_is_on_only_while_it_trains():
    def after_training(seed):
        script = {}
        exec(download(trained_on("dropout=0.5", None), "pytorch"), script)
        torch.manual_seed(seed)
        script["train"](1)
        assert script["outputs"](1, 2) == script["outputs"](1, 2)
        return script["outputs"](1, 2)

    assert after_training(0) == after_training(0) != after_training(1)
