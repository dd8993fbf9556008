"""A model that part 4 saves, opened as its page says."""

from io import BytesIO
from zipfile import ZipFile

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from fogwalk.lessons.gpt.examples import ELSEWHERE
from harness.gpt_page import SMALL, Visit


@pytest.mark.parametrize("tokens", ["letters", "pieces"])
def test_transformers_opens_the_download(tokens, tmp_path, monkeypatch, capsys):
    visit = Visit(link=f"{SMALL}&tokens={tokens}").train_to(100)
    monkeypatch.chdir(tmp_path)
    ZipFile(BytesIO(visit.saved())).extractall("my-gpt")

    voice, prompt = visit.learner.voice, "ROMEO:\nMy lord, I"
    theirs = AutoTokenizer.from_pretrained("my-gpt")(prompt).input_ids
    assert theirs == voice.encode(prompt)
    scores = AutoModelForCausalLM.from_pretrained("my-gpt")(torch.tensor([theirs])).logits
    assert scores[0, -1].softmax(-1).tolist() == pytest.approx(voice.chances(theirs), rel=1e-3)

    exec(ELSEWHERE, {})
    assert len(capsys.readouterr().out) > 50


@pytest.mark.parametrize("line", ["only lower case here. ", "学而时习之，不亦说乎？\n"])
def test_the_snippet_runs_on_any_text(line, tmp_path, monkeypatch, capsys):
    visit = Visit()
    visit.act("train.paste", line * 80)
    monkeypatch.chdir(tmp_path)
    ZipFile(BytesIO(visit.train_to(25).saved())).extractall("my-gpt")
    exec(ELSEWHERE, {})
    printed = capsys.readouterr().out
    assert len(printed) > 50 and set(printed) <= {*line, "\n"}
