import io
import os
import re
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random

import pytest

from fogwalk import GPT
from fogwalk.commands import train as training
from fogwalk.commands.cli import main
from fogwalk.commands.sources import text_of
from fogwalk.commands.terminal import command_line
from fogwalk.compiler import update
from fogwalk.compiler.trainer import Trainer
from fogwalk.language import folders
from harness.language import TEXT, knobs_of

SMALL = ["--blocks", "1", "--width", "8", "--heads", "2", "--context", "8", "--steps", "150"]


@pytest.fixture(autouse=True)
def in_a_folder_with_a_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")


def train(out, *options):
    main(["train", "a.txt", "--out", out, *SMALL, *options])


def complaint(command, *arguments):
    with pytest.raises(SystemExit) as stopped:
        command(*arguments)
    return stopped.value.code


def on_the_second_stretch(monkeypatch, happen):
    run, stretches = Trainer.run, count(1)

    def watched(trainer, steps):
        if steps and next(stretches) == 2:
            happen()
        return run(trainer, steps)

    monkeypatch.setattr(Trainer, "run", watched)


@pytest.mark.parametrize(("out", "options"), [("model", []), ("model.zip", ["--pieces", "260"])])
def test_it_learns_and_writes(capsys, out, options):
    train(out, *options)
    assert float(re.search(r"held-back loss (\d\.\d+)", capsys.readouterr().out)[1]) < 2.2
    main(["write", out, "the café", "--length", "40", "--seed", "3"])
    assert capsys.readouterr().out == f"the café{GPT.load(out).write('the café', 40, seed=3)}\n"


@pytest.mark.parametrize("kind", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_saves_and_resuming_gives_the_same_model(monkeypatch, capsys, request, kind):
    before = signal.signal(kind, signal.default_int_handler)  # a background job ignores Ctrl+C
    request.addfinalizer(lambda: signal.signal(kind, before))
    train("whole")
    on_the_second_stretch(monkeypatch, lambda: signal.raise_signal(kind))
    assert complaint(train, "cut") == 130
    assert "fogwalk train a.txt --out cut --resume" in capsys.readouterr().out
    assert 0 < GPT.resume("cut")[1].steps < 150
    main(["train", "a.txt", "--out", "cut", "--resume"])
    assert folders.read("cut") == folders.read("whole")


def test_a_long_run_is_saved_as_it_goes(monkeypatch):
    saved_steps = []
    monkeypatch.setattr(training, "SECONDS_BETWEEN_SAVES", -1)
    on_the_second_stretch(monkeypatch, lambda: saved_steps.append(GPT.resume("model")[1].steps))
    train("model")
    assert saved_steps == [1]


def test_a_large_model_resumes_exactly_from_a_save_in_mid_run(monkeypatch):
    monkeypatch.setattr(update, "LARGE", 1)
    monkeypatch.setattr(training, "SECONDS_BETWEEN_SAVES", -1)
    on_the_second_stretch(monkeypatch, lambda: folders.write(folders.read("whole"), "cut"))
    train("whole", "--steps", "4")
    assert GPT.resume("cut")[1].steps == 1
    train("cut", "--steps", "4", "--resume")
    assert folders.read("cut") == folders.read("whole")


def test_a_model_is_changed_only_when_asked(tmp_path):
    train("model")
    before = folders.read("model")
    assert "Add --resume" in complaint(train, "model")
    assert "raise --steps" in complaint(train, "model", "--resume")
    assert "not --width" in complaint(train, "model", "--resume", "--width", "16")
    assert "a.txt already exists" in complaint(train, "a.txt")
    assert "no token for 'Z'" in complaint(main, ["write", "model", "Z cat"])
    (tmp_path / "a.txt").write_text(TEXT[::-1], "utf-8")
    assert "replace --resume by --from model" in complaint(
        train, "model", "--resume", "--steps", "160"
    )
    assert folders.read("model") == before
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    train("model", "--resume", "--steps", "160")
    assert GPT.resume("model")[1].steps == 160


@pytest.mark.parametrize("rate", ["5", "1e30"])
def test_a_run_that_diverges_saves_a_healthy_step_and_not_the_wreck(rate):
    train("good")
    arguments = ["train", "a.txt", "--from", "good", "--out", "on", "--rate", rate]
    assert "diverged, so it went back to step 0" in complaint(main, arguments)
    assert knobs_of(GPT.load("on")) == knobs_of(GPT.load("good"))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ([], "missing.txt: No such file"),
        (["--width", "100000"], "limit is 20,000,000"),
        (["--width", "30"], "shared equally among 4 heads"),
        (["--width", "-4"], "at least 1"),
        (["--context", "5000"], "from 1 to 1,024"),
        (["--steps", "0"], "from 1 to 10,000,000"),
        (["--pieces", "100"], "from 256"),
        (["--rate", "nan"], "above 0"),
    ],
)
def test_a_bad_size_is_refused_before_the_text_is_read(tmp_path, options, reason):
    assert reason in complaint(main, ["train", "missing.txt", "--out", "model", *options])
    assert not (tmp_path / "model").exists()


def test_an_encoding_that_had_to_be_guessed_is_named(tmp_path, capsys):
    train("clean")
    assert "UTF-8" not in capsys.readouterr().out
    (tmp_path / "a.txt").write_text(TEXT, "cp1252", newline="\r\n")
    train("windows")
    assert "read as Windows-1252" in capsys.readouterr().out
    assert folders.read("windows") == folders.read("clean")


def losses_in(printed):
    return map(float, re.search(r"loss (\d\.\d+), held-back loss (\d+\.\d+)", printed).groups())


def test_a_closing_licence_is_not_taken_for_learning_by_heart(tmp_path, capsys):
    story = " ".join(Random(0).choices(TEXT.split(" "), k=3000))
    licence = "".join(f"CLAUSE {n}: NO WARRANTY; COPYRIGHT APPLIES.\n" for n in range(40))
    (tmp_path / "a.txt").write_text(story + licence, "utf-8")
    train("spread", "--hold-back", "spread")
    training, held_back = losses_in(printed := capsys.readouterr().out)
    assert abs(held_back - training) < 0.2 and "by heart" not in printed
    train("end", "--hold-back", "end")
    training, held_back = losses_in(printed := capsys.readouterr().out)
    assert held_back > training + 1 and "by heart" not in printed
    assert "Try --hold-back spread" in printed


def test_a_model_that_recites_is_said_to(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("".join(Random(0).choices("abcdefghijklmnop", k=150)))
    train("model", "--width", "32", "--steps", "600")
    assert "by heart" in capsys.readouterr().out


@pytest.mark.parametrize("way", ["spread", "end"])
def test_a_run_resumes_with_the_split_that_it_had(monkeypatch, way):
    train("whole", "--hold-back", way)
    on_the_second_stretch(monkeypatch, lambda: signal.raise_signal(signal.SIGTERM))
    complaint(train, "cut", "--hold-back", way)
    other = {"spread": "end", "end": "spread"}[way]
    assert "not --hold-back" in complaint(train, "cut", "--resume", "--hold-back", other)
    train("cut", "--resume")
    assert folders.read("cut") == folders.read("whole")


def test_files_a_folder_and_a_pipe_give_one_text(tmp_path, monkeypatch, capsys):
    lines = TEXT.splitlines(keepends=True)
    first, second = "".join(lines[:40]), "".join(lines[40:])
    (tmp_path / "book" / "later").mkdir(parents=True)
    (tmp_path / "book/1.txt").write_text(first.removesuffix("\n"), "utf-16")
    (tmp_path / "book/later/2.md").write_text(second, "utf-8")
    (tmp_path / "book/cover.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "book/.notes").write_text("hidden")
    train("book/model")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    for sources in ["book"], ["book/1.txt", "book"], ["-"]:
        assert text_of([*map(Path, sources)], None) == TEXT
    assert f"left out: {Path('book/cover.pdf')}." in capsys.readouterr().out
    main(["train", "book/1.txt", "--out", "two", "book/later/2.md", *SMALL])
    assert folders.read("two") == folders.read("book/model")
    assert "is a PDF" in complaint(main, ["train", "book", "book/cover.pdf", "--out", "no"])
    (tmp_path / "empty").mkdir()
    assert "no plain text in empty" in complaint(main, ["train", "empty", "--out", "no"])


def test_the_limit_is_on_all_the_files_together(tmp_path):
    for name in "bc":
        (tmp_path / name).write_bytes(b"ab\n" * 3_400_000)
    options = ["--out", "model", "--encoding", "utf-8"]
    assert "With c, the text has 20,400,000" in complaint(main, ["train", "b", "c", *options])


@pytest.mark.parametrize("options", [[], ["--pieces", "260"]])
def test_a_trained_model_goes_on_with_another_text(tmp_path, options):
    train("first", *options)
    before = folders.read("first")
    (tmp_path / "b.txt").write_text(TEXT.replace("dog", "Zebra"), "utf-8")
    onward = ["train", "b.txt", "--from", "first", "--out"]
    main([*onward, "still", "--steps", "1", "--rate", "1e-30"])
    first, still = GPT.load("first"), GPT.load("still")
    assert still.tokenizer.encode(TEXT) == first.tokenizer.encode(TEXT)
    for name, knobs in knobs_of(first).items():
        assert knobs_of(still)[name].numbers[: len(knobs.numbers)] == pytest.approx(knobs.numbers)
    main([*onward, "second", "--steps", "400"])
    main([*onward, "second", "--steps", "800", "--resume"])
    assert GPT.load("second").write("the Ze", 3, temperature=0).startswith("br")
    assert "leave out --width" in complaint(main, [*onward, "third", "--width", "16"])
    assert folders.read("first") == before


def test_options_may_come_first_and_quotes_and_stops_are_understood(capsys):
    train("model")
    capsys.readouterr()
    main(["write", "--seed", "1", "model", "--stop", r"\n", "café's"])
    line = GPT.load("model").write("café’s", 500, seed=1).partition("\n")[0]
    assert capsys.readouterr().out == f"café's{line}\n"
    for words in ["--", "model", "-x"], ["model", "--seed", "1", "--", "-x"]:
        assert "no token for '-'" in complaint(main, ["write", *words])


def test_a_file_gets_utf_8(monkeypatch, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT.replace("cat", "猫"), "utf-8")
    train("model")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    main(["write", "model", "猫", "--length", "0"])
    assert file.getvalue().decode().strip() == "猫"


def test_choosing_utf_8_says_how_much_was_unreadable(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes(TEXT.encode() + b"\x92 cat")
    train("model", "--encoding", "utf-8")
    assert "1 byte was unreadable" in capsys.readouterr().out
    assert GPT.load("model").tokenizer.unknown("café’s") == []


def test_a_second_run_with_the_same_out_is_refused(monkeypatch):
    said = []
    second = ["train", "a.txt", "--out", "model", "--resume"]

    def meanwhile():
        command = [sys.executable, "-m", "fogwalk.commands", *second]
        said.append(subprocess.run(command, capture_output=True, text=True))

    on_the_second_stretch(monkeypatch, meanwhile)
    train("model")
    assert said[0].returncode == 1 and "Another run is saving to model" in said[0].stderr
    assert GPT.resume("model")[1].steps == 150


def test_training_goes_on_when_nobody_reads_its_output():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "fogwalk.commands", "train", "a.txt", "--out", "m", *SMALL]
    assert subprocess.run(command, stdout=writing, stderr=writing).returncode == 0
    os.close(writing)
    assert GPT.resume("m")[1].steps == 150


@pytest.mark.filterwarnings("ignore:.*could not be replaced")
def test_a_locked_file_does_not_stop_a_run_from_resuming(monkeypatch):
    train("whole")
    replace = Path.replace

    def locked(path, target):
        if target.name == "training.json":
            raise OSError(16, "It is open in another program")
        return replace(path, target)

    on_the_second_stretch(monkeypatch, lambda: signal.raise_signal(signal.SIGTERM))
    monkeypatch.setattr(Path, "replace", locked)
    complaint(train, "cut")
    monkeypatch.setattr(Path, "replace", replace)
    train("cut", "--resume")
    assert folders.read("cut") == folders.read("whole")


def test_windows_gets_commands_that_its_shell_can_read(monkeypatch):
    words = ["fogwalk", r"C:\texts\a.txt", "Tom & Jo's", "-"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(words) == r"""fogwalk C:\texts\a.txt "Tom & Jo's" -"""
