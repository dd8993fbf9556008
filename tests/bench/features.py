"""Whole jobs as a user would write them, small and large, in a cell, the library and the commands.

Each is timed from its first line to its last, with its data and its compiling.
"""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.frames import opened
from fogwalk import data
from fogwalk.commands.cli import CHAT_MODEL
from harness.cells import CellOn
from harness.hosting import serve

IMPORTS = """
import time
from random import Random
from fogwalk import *
from fogwalk.data import digits, names, plays
started = time.perf_counter()
"""
FILTERS = """
class Reader(Module):
    def __init__(self, random):
        self.first, self.second = Conv(1, 5, 3, random), Conv(5, 12, 3, random)
        self.out = Dense(7 * 7 * 12, 10, random)

    def __call__(self, picture):
        x = max_pool(self.first(Value(picture)[..., None]).relu(), 2)
        return self.out(dropout(max_pool(self.second(x).relu(), 2).flatten(), 0.1))

model, points = Reader(Random(0)), digits()[:{size}]
fit(model, points, Adam(model.parameters(), 0.005), {size} // 5, batch_size=20)
predict(model, [picture for picture, _ in points])
"""
NAMES = """
class Speller(Module):
    def __init__(self, random):
        self.map = Value([[random.gauss(0, 1) for _ in range(12)] for _ in range(27)])
        self.hidden, self.out = Dense(5 * 12, 150, random), Dense(150, 27, random)

    def __call__(self, letters):
        return self.out(self.hidden(self.map[letters].flatten()).tanh())

spelt = [[0] * 5 + [ord(letter) % 32 for letter in name] + [0] for name in names()[:{size}]]
points = [(name[at - 5 : at], name[at]) for name in spelt for at in range(5, len(name))]
model = Speller(Random(0))
fit(model, points, Adam(model.parameters()), {size}, batch_size=48)
mean_loss(model, points)
"""
WRITER = """
text = plays()[:{size}]
letters = Tokenizer.letters(text)
model = KIND(letters, context=48, width=48, blocks=2, heads=3)
points = passages(letters.encode(text), 48)
fit(model, points, Adam(model.parameters(), 0.005), {size} // 2000 + 20, batch_size=12)
model.save("mine")
KIND.load("mine").write("", {size} // 1000 + 100)
"""
REWARDS = """
model = GPT(Tokenizer.letters("abcdefgh."), context=12, width=24)
reward = lambda prompt, reply: len(set(reply))
reinforce(model, ["a", "b"], reward, Adam(model.parameters()), {size}, 12, stop=".")
"""
PROGRAMS = {
    "filters, on {size:,} digits": (FILTERS, 250, 5000),
    "a speller, on {size:,} names": (NAMES, 300, 8000),
    "a GPT, on {size:,} letters": (WRITER.replace("KIND", "GPT"), 20_000, 1_000_000),
    "a Llama, on {size:,} letters": (WRITER.replace("KIND", "Llama"), 20_000, 1_000_000),
    "rewards, for {size} rounds": (REWARDS, 5, 150),
}


def timed(program, size):
    return IMPORTS + program.format(size=size) + "print('took', time.perf_counter() - started)"


def run(folder, *arguments, typed=""):
    """Gives what Python printed, and the seconds from its start to its end."""
    started = time.perf_counter()
    options = {"cwd": folder, "input": typed, "capture_output": True, "encoding": "utf-8"}
    result = subprocess.run([sys.executable, *arguments], **options)
    assert result.returncode == 0, result.stderr
    return result.stdout, time.perf_counter() - started


def in_a_cell(browser, url, code):
    with opened(browser, url) as page:
        cell = CellOn(page)
        cell.box.fill(code)
        cell.press("Run")
        ending = cell.output.get_by_text(re.compile("took|Error")).first
        said = ending.inner_text(timeout=120_000)
        assert said.startswith("took"), said
        return said


def programs(browser, url, folder):
    print(f"{'Seconds':<44}{'in a cell':>10}{'desktop':>10}")
    for title, (program, *sizes) in PROGRAMS.items():
        for size in sizes:
            code = timed(program, size)
            printed = in_a_cell(browser, url, code), run(folder, "-c", code)[0]
            seconds = "".join(f"{float(words.split()[-1]):>10.1f}" for words in printed)
            print(f"{title.format(size=size):<44}{seconds}", flush=True)


def chats(count):
    """Most are short, and one in twenty is long."""
    lines = [line for line in data.plays().split("\n") if len(line) > 30]
    for n in range(count):
        reply = " ".join(lines[n + 1 : n + (20 if n % 20 == 19 else 2)])
        turns = {"user": lines[n], "assistant": reply}
        messages = [{"role": role, "content": content} for role, content in turns.items()]
        yield json.dumps({"messages": messages})


def commands(folder):
    plays = data.plays()
    files = {"short.txt": plays[:20_000], "long.txt": plays * (15_000_000 // len(plays))}
    files |= {"few.jsonl": "\n".join(chats(5)), "many.jsonl": "\n".join(chats(40))}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    long_message = " ".join(plays[:4000].split())
    jobs = {
        "train: 100 steps on 20 kB": ("train short.txt --steps 100 --out short", ""),
        "train: 100 steps on 15 MB": ("train long.txt --steps 100 --out long", ""),
        "the same, with 2,000 pieces": ("train long.txt --steps 100 --pieces 2000 --out cut", ""),
        "write: 100 tokens": ("write long --length 100", ""),
        "write: 10,000 tokens": ("write long --length 10000", ""),
        "chat: a short question": ("chat --length 40", "Why is the sea salty?"),
        "chat: a message of 4,000 letters": ("chat --length 40", long_message),
        "tune: 20 steps on 5 chats": (f"tune {CHAT_MODEL} few.jsonl --out few", ""),
        "tune: 40 chats, two of them long": (f"tune {CHAT_MODEL} many.jsonl --out many", ""),
    }
    print(f"\n{'Seconds, with the start of Python':<44}{'fogwalk':>10}")
    for title, (arguments, typed) in jobs.items():
        _, seconds = run(folder, "-m", "fogwalk.publish", *arguments.split(), typed=typed)
        print(f"{title:<44}{seconds:>10.1f}", flush=True)


def measure(browser, site_dir):
    with serve(site_dir) as url, TemporaryDirectory() as folder:
        programs(browser, url, Path(folder))
        commands(Path(folder))
