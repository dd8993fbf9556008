"""Part 6's model, fetched from the site and then run with no server."""

import pytest

from fogwalk.lessons.real.figures.parts import said, text_of
from fogwalk.lessons.real.lab import Lab
from fogwalk.lessons.real.model import MISHAPS
from fogwalk.publish import model
from harness import chromium
from harness.engines import PlaywrightWindow, visit
from harness.hosting import serve

QUESTION = "What is the capital of France?"
INSTRUMENTS = """const shown = {};
for (const place of ["#shots", "#map", "#journey", "#prejudice"]) {
    await look(place);
    const recorded = text(`${place} .result`);
    await press(place, "Ask");
    await says(`${place} .source`, "on your device", 280);
    await look(place);
    shown[place] = { recorded, live: text(`${place} .result`) };
}
return shown;"""


@pytest.fixture(scope="module")
def reply():
    """As Python gives it, outside any browser."""
    items = Lab(model.rounded()).reply([said("user", QUESTION)], 300, False)
    return text_of([item for item in items if item is not None])


def test_every_engine_gives_the_words_and_digits_of_the_desktop(on_page, online, reply):
    with online():
        troubles = on_page("real.html", lambda window: window.run("return loadModel();"))
    assert not any(troubles.values()), troubles

    def ask(window):
        assert window.run("return loadModel();") == ""
        return window.run(f"return chat({QUESTION!r});"), window.run(INSTRUMENTS)

    assert "Paris" in reply
    for engine, (words, instruments) in on_page("real.html", ask).items():
        assert words == reply, engine
        for place, shown in instruments.items():
            assert shown["live"] == shown["recorded"] != "", (engine, place)


def test_refused_memory_gets_a_clear_word_and_the_page_goes_on(site_dir):
    too_little = f"--js-flags=--wasm-max-mem-pages={100 * 2**20 // 2**16}"
    with serve(site_dir) as url, chromium.launch(flags=[too_little]) as browser:
        window = PlaywrightWindow(browser.new_page(service_workers="block"))
        visit(window, url + "real.html")
        assert window.run("return loadModel();") == MISHAPS["no memory"]
        window.run("""await look("#prejudice");
            await press("#prejudice", "Ages");
            await says("#prejudice .result", "The old man");
            await says("#prejudice .source", "Recorded");""")
