"""The same link and the same presses give the same digits in every engine, with no server."""

import json

import pytest

from fogwalk.language.recipe import Recipe
from harness.pages import bad_numbers
from harness.playground import BIRDS, as_workbook

CELL = """from fogwalk import GPT, Adam, Tokenizer, fit, passages
text = "the cat sat on the mat. " * 40
tokenizer = Tokenizer.letters(text)
gpt = GPT(tokenizer, context=16, width=16, blocks=1, heads=2, seed=0)
points = passages(tokenizer.encode(text), 16)
losses = fit(gpt, points, Adam(gpt.parameters(), rate=0.01), steps=100, batch_size=8)
print(losses[-1], gpt.write("the", length=30, seed=0), "done")"""


def stepped(place, times, name="steps"):
    return f"""await look("{place}");
        for (let step = 1; step <= {times}; step++) {{
            await press("{place}", "Step");
            await until(() => number("{place}", "{name}") === step);
        }}
        return settled("{place}");"""


def trained(place, *choices):
    """For a figure that stops by itself."""
    return f"""await look("{place}");
        await press("{place}", ...{json.dumps(choices)}, "Train");
        await until(() => number("{place}", "steps") > 0);
        await until(() => !text("{place} [role=status]").startsWith("Training"), 240);
        return settled("{place}");"""


def opened(name, content):
    file = f"new File([new Uint8Array({list(content)})], {json.dumps(name)})"
    return f"""await fill("main", "Open a data file", {file});
        await until(() => number("main", "left-out") > 0);"""


EPOCHS = stepped("#bench", 5, "epochs")
SCENES = {
    "the valley": ("index.html", 'await press("#valley", "Reset");' + stepped("#valley", 9)),
    "the lumpy valley": ("index.html", stepped("#lumpy", 9)),
    "a network": ("index.html", stepped("#network", 20)),
    "a cell": (
        "index.html",
        f"""await look("#scratch");
        const field = document.querySelector("#scratch textarea");
        field.value = {json.dumps(CELL)};
        field.dispatchEvent(new Event("input", {{ bubbles: true }}));
        await press("#scratch", "Run");
        await until(() => readout("#scratch", "output").includes("done"));
        return [readout("#scratch", "output")];""",
    ),
    "real tokens": (
        "tokens.html",
        """await look("#pieces");
        await fill("#pieces", "Your text", "Naïve 草莓 🍓 12345");
        await until(() => number("#pieces", "real-tokens") > 0);
        return [...(await settled("#pieces")), text("#pieces .cut")];""",
    ),
    "learned counts": ("tokens.html", trained("#learned-counts")),
    "the map of letters": ("tokens.html", trained("#letter-map")),
    "recall": ("attention.html", trained("#recall", "Two blocks")),
    "a GPT in workers": (
        "gpt.html#blocks=1&width=32",
        f"""await look("#train");
        await press("#train", "Train");
        await until(() => number("#train", "steps") === {Recipe().steps}, 280);
        await rest(3000);
        return [...(await settled("#train")), text("#train .latest")];""",
    ),
    "rewards in workers": (
        "assistant.html",
        """await look("#reward");
        await press("#reward", "Train");
        await until(() => text("#reward [role=status]").startsWith("It went"), 280);
        return [...(await settled("#reward")), text("#reward .tries")];""",
    ),
    "overfitting": (
        "training.html",
        'await look("#overfit"); await fill("#overfit", "Bends", 5); return settled("#overfit");',
    ),
    "filters in workers": ("pictures.html", trained("#filters")),
    "made-up points": ("playground.html#dataset=spiral&optimizer=adam&noise=20&seed=7", EPOCHS),
    "digits": ("playground.html#dataset=digits", EPOCHS),
    "a text table": ("playground.html", opened("birds.csv", BIRDS.encode("utf-16")) + EPOCHS),
    "a workbook": ("playground.html", opened("birds.xlsx", as_workbook(BIRDS)) + EPOCHS),
}


@pytest.mark.parametrize("scene", SCENES)
def test_every_engine_shows_the_same(visit, scene):
    link, script = SCENES[scene]
    shown = {name: window.run(script) for name, window in visit(link)}
    print(shown["chromium"])
    assert any(map(str.isdigit, words := " ".join(shown["chromium"]))) and not bad_numbers(words)
    assert shown == dict.fromkeys(shown, shown["chromium"])
