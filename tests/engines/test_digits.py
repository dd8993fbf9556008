"""The same link and the same presses give the same digits in every engine, with no server."""

import json

import pytest

from fogwalk.language.recipe import Recipe
from harness.engines import as_file
from harness.pages import bad_numbers
from harness.playground import BIRDS, as_workbook
from harness.workshop import HAND_ON, OURS, changed, handed_in

CELL = """from fogwalk import GPT, Adam, Tokenizer, fit, passages
text = "the cat sat on the mat. " * 40
tokenizer = Tokenizer.letters(text)
gpt = GPT(tokenizer, context=16, width=16, blocks=1, heads=2, seed=0)
points = passages(tokenizer.encode(text), 16)
losses = fit(gpt, points, Adam(gpt.parameters(), rate=0.01), steps=100, batch_size=8)
print(losses[-1], gpt.write("the", length=30, seed=0), "done")"""


def stepped(place, times, name="steps"):
    return f'return stepTo("{place}", {times}, "{name}");'


def trained(place, *choices):
    """For a figure that stops by itself."""
    return f"""await look("{place}");
        await press("{place}", ...{json.dumps(choices)}, "Train");
        await until(() => number("{place}", "steps") > 0);
        await until(() => !text("{place} [role=status]").startsWith("Training"), 240);
        return settled("{place}");"""


def opened(name, content):
    return f"""await fill("main", "Open a data file", {as_file(name, content)});
        await until(() => number("main", "left-out") > 0);"""


SLIP = changed("value", HAND_ON, HAND_ON.replace("+=", "="))
HANDED_IN = as_file("ada.zip", handed_in("Ada", OURS | {"neuron": "# not yet"}))
BEGUN = as_file("ada.zip", handed_in("Ada", {"value": SLIP}))
EPOCHS = stepped("#bench", 5, "epochs")
SCENES = {
    "the valley": ("index.html", 'await press("#valley", "Reset");' + stepped("#valley", 9)),
    "the lumpy valley": ("index.html", stepped("#lumpy", 9)),
    "a network": ("index.html", stepped("#network", 20)),
    "a cell": ("index.html", f'return [await runCell("scratch", {json.dumps(CELL)}, "done")];'),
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
    "a chat with a dragon": (
        "assistant.html",
        """await look("#chat");
        await fill("#chat", "Message", "Where does Gale live?");
        await press("#chat", "Send");
        await says("#chat [role=log]", "It lives in", 280);
        return [...(await settled("#chat")), text("#chat [role=log]")];""",
    ),
    "overfitting": (
        "training.html",
        'await look("#overfit"); await fill("#overfit", "Bends", 5); return settled("#overfit");',
    ),
    "filters in workers": ("pictures.html", trained("#filters")),
    "a fooled network": (
        "pictures.html",
        """await look("#fool");
        await idle();
        await fill("#fool", "Largest change to a pixel", 12);
        await idle();
        return [text("#fool .trick")];""",
    ),
    "the workshop's checks": (
        "workshop.html",
        f"""const hint = await runCell("value", {json.dumps(SLIP)}, "Not yet");
        const praise = await runCell("value", {json.dumps(OURS["value"])}, "Correct");
        await until(() => number("main", "passed") === 1);
        return [hint, praise];""",
    ),
    "marking": (
        "work.html",
        f"""await fill("main", "Mark a class", {HANDED_IN});
        await says(".marking [role=status]", "Marked 1 file.", 280);
        await says(".marking table", "11✓✗✓✓✓✓✓✓✓✓✓✓", 0);
        return [text(".marking table")];""",
    ),
    "a work file": (
        "work.html",
        f"""await fill("main", "Look at a work file", {BEGUN});
        await says("#looking", "ada.zip");
        const listed = text("#looking");
        await press("#looking", "Close the file");
        return [listed];""",
    ),
    "looking a word up": (
        "glossary.html",
        """await fill("#search", "Find a term, by our name or the usual one", "Logits");
        return [text("#search [role=status]"), text("#glossary > :not([hidden])")];""",
    ),
    "made-up points": ("playground.html#dataset=spiral&optimizer=adam&noise=20&seed=7", EPOCHS),
    "digits": ("playground.html#dataset=digits", EPOCHS),
    "a text table": ("playground.html", opened("birds.csv", BIRDS.encode("utf-16")) + EPOCHS),
    "a workbook": ("playground.html", opened("birds.xlsx", as_workbook(BIRDS)) + EPOCHS),
}


@pytest.mark.parametrize("scene", SCENES)
def test_every_engine_shows_the_same(on_page, scene):
    link, script = SCENES[scene]
    shown = on_page(link, lambda window: window.run(script))
    print(shown["chromium"])
    assert any(map(str.isdigit, words := " ".join(shown["chromium"]))) and not bad_numbers(words)
    assert shown == dict.fromkeys(shown, shown["chromium"])
