"""The writing loop, as beginners get it right and wrong."""

import pytest

from fogwalk.lessons.gpt.examples import EXAMPLES, WRITING
from harness.cells import finished, lone_cell

PICK, ASK, APPEND = "die.index(max(die))", "chances(tokens)", "tokens.append(best)"
RIGHT = WRITING.replace("best = 0 ", f"best = {PICK} ").replace("chances(prompt)", ASK)


def reply(old, new):
    assert old in RIGHT
    code = RIGHT.replace(old, new).replace("write(toy, [0], 5)", "")
    return finished(lone_cell(EXAMPLES["writing"]), code).text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PICK, PICK),
        (PICK, "max(range(len(die)), key=lambda token: die[token])"),
        (PICK, "chances(tokens).index(max(chances(tokens)))"),
        (APPEND, "tokens = tokens + [best]"),
        (ASK, "chances(tokens[-64:])"),
    ],
)
def test_right_answers_pass(old, new):
    assert "Guess, append, repeat" in reply(old, new)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        (RIGHT, WRITING, "highest chance"),
        (PICK, "max(die)", "its place in the list"),
        (PICK, "die.index(min(die))", "least likely"),
        (PICK, f"{PICK} + 1", "one place out"),
        (PICK, "max(range(len(die)))", "highest chance"),
        (PICK, "int(max(die))", "highest chance"),
        (PICK, "tokens[-1] + 1", "highest chance"),
        (PICK, f"[{PICK}]", "one token at a time"),
        (ASK, "chances(prompt)", "right token from each die. But the model only ever sees"),
        (ASK, "chances(tokens[-1:])", "right token from each die. But the model was shown ["),
        (ASK, "chances(tokens[-1])", "the whole list of tokens so far"),
        (ASK, "toy(tokens)", "never calls chances"),
        ("for _ in range(count):\n        die = chances(tokens)",
         "die = chances(tokens)\n    for _ in range(count):", "only once"),
        (APPEND, "tokens.append(die)", "one token at a time"),
        (APPEND, "tokens.insert(0, best)", "put last"),
        (f"    {APPEND}", APPEND, "append goes inside the loop"),
        ("    return tokens", "        return tokens", "return after it"),
        ("return tokens", "print(tokens)", "should return the whole list"),
        ("return tokens", "return best", "should return the whole list"),
        ("return tokens", "return prompt", "adds 0 tokens"),
        ("range(count)", "range(1, count)", "adds 5 tokens when count is 6"),
    ],
    ids=lambda value: value[-20:],
)  # fmt: skip
def test_a_mistake_is_blamed_on_its_own_stage(old, new, hint):
    text = reply(old, new)
    assert hint in text and "Correct" not in text
