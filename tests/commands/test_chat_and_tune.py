"""`fogwalk chat` and `fogwalk tune`, on a small random Llama."""

import io
import json

import pytest

from fogwalk import Llama
from fogwalk.commands.chat import CONTROLS
from fogwalk.commands.cli import main
from fogwalk.language.block_reading import BlockReader
from fogwalk.language.tuning import Tuning
from harness.llamas import llama_folder, turns

GOOD = json.dumps({"messages": turns("a café", "the mat")}, ensure_ascii=False)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(llama_folder(tmp_path / "model").parent)

    def run(command, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        main(command.split())
        return capsys.readouterr()

    return run


def interrupt_call(monkeypatch, kind, name, number):
    method, calls = getattr(kind, name), []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == number:
            raise KeyboardInterrupt
        return method(*arguments)

    monkeypatch.setattr(kind, name, interrupted)


def test_each_line_is_a_turn_of_one_chat(run):
    said = run("chat model --length 5", "\ufeffa cat\r\n\n" + "x" * 400 + "\nthe dog")
    llama = Llama.load("model")
    first = llama.reply(turns("a cat"), 5)
    second = llama.reply(turns("a cat", first, "the dog"), 5)
    assert said.out == CONTROLS.sub("�", f"{first}\n{second}\n")
    assert "too long" in said.err and "Cut short at 5" in said.err


def test_ctrl_c_stops_the_reply_and_not_the_chat(run, monkeypatch):
    interrupt_call(monkeypatch, BlockReader, "_die_for", 3)
    assert run("chat model --length 5", "a\nb\n").err == "[Stopped.]\n[Cut short at 5 tokens.]\n"


def test_dropped_turns_are_named(run):
    assert "were dropped" in run("chat model --length 1", ("x" * 40 + "\n") * 8).err


def test_chat_and_write_open_what_tune_saves(run, tmp_path, monkeypatch):
    (tmp_path / "chats").write_bytes(f"{GOOD}\r\n\r\n".encode("utf-16"))
    said = run("tune model chats --out out --steps 100 --rank 8 --rate 0.02")
    assert "100/100" in said.err and "fogwalk chat out" in said.out
    with pytest.raises(SystemExit, match="already exists"):
        run("tune model chats --out out")
    run("tune out chats --out more.zip --steps 1 --rate 0.0001")
    monkeypatch.chdir("out")
    assert run("chat .", "a café").out == run("chat ../more.zip", "a café").out == "the mat\n"
    assert run("write . the --length 3").out.startswith("the")


def test_ctrl_c_saves_the_steps_so_far(run, tmp_path, monkeypatch, capsys):
    (tmp_path / "chats").write_bytes(GOOD.encode())
    interrupt_call(monkeypatch, Tuning, "step", 4)
    with pytest.raises(SystemExit, match="130"):
        run("tune model chats --out out")
    assert "In 3 steps" in capsys.readouterr().out and Llama.load("out").blocks[0].narrow.patch


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (GOOD[:-1], "not JSON"),
        ("[]", "not like"),
        (GOOD.replace("assistant", "robot"), "role is 'robot'"),
        (json.dumps({"messages": turns("a")}), "no reply"),
        (json.dumps({"messages": turns("x" * 400, "a")}), "at most 300"),
    ],
)
def test_a_bad_line_is_named(run, tmp_path, line, reason):
    (tmp_path / "chats").write_bytes(f"{GOOD}\n\n{line}\n".encode())
    with pytest.raises(SystemExit, match=f"chats, line 3: .*{reason}"):
        run("tune model chats --out out")
    assert not (tmp_path / "out").exists()
