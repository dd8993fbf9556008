"""Part 4 in a browser, with real workers."""

import re

import pytest
from playwright.sync_api import expect

from fogwalk import GPT
from fogwalk.language import folders
from fogwalk.language.recipe import TextRun
from harness.figures import PHONE, Figure
from harness.gpt_page import the_plays
from harness.hosting import serve
from harness.pages import PATIENCE_MS, bad_numbers, reload, wait_for_offline, wait_for_python

TEXT = the_plays()[:30_000].decode()
SLOWLY = {"timeout": PATIENCE_MS}
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
STRAY_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
    document.querySelector("#write .manuscript").dispatchEvent(paste);
}"""
STORED_EFFORT = """() => Math.max(...fogwalk.store.names().filter((name) => name.includes("/card/"))
    .map((name) => JSON.parse(fogwalk.store.get(name)).label.effort))"""


def give(figure, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    figure.root.get_by_label(label).set_input_files(file)


def with_text(page, content=None):
    train = Figure(page, "#train")
    give(train, "Open a text file", "mine.txt", content or TEXT.encode())
    expect(train.root.locator(".source")).to_contain_text("mine.txt", **SLOWLY)
    return train


def steps(train):
    return int(train.readout("steps").inner_text().replace(",", ""))


def wait_past(train, step):
    for _ in range(PATIENCE_MS // 100):
        if steps(train) > step:
            return
        train.page.wait_for_timeout(100)
    pytest.fail(f"It stands at step {steps(train)}: {train.root.inner_text()}")


def saved(train):
    train.press("Pause")
    train.says("Paused")
    with train.page.expect_download() as download:
        train.press("Save the model")
    return download.value.path()


def assert_as_the_library_trains(path):
    files = folders.read(path)
    theirs = TextRun.resume(TEXT, files)
    ours = TextRun.start(TEXT, theirs.recipe)
    ours.trainer.run(theirs.optimizer.steps)
    ours.trainer.store()
    assert ours.files() == theirs.files()


@pytest.mark.parametrize(
    ("cores", "failure"), [(1, "close()"), (16, "throw new Error()")], ids=["silent", "loud"]
)
def test_any_number_of_cores_gives_the_same_bits_through_a_failure_and_a_reload(
    new_page, cores, failure
):
    page = new_page()
    count = f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})"
    page.add_init_script(count)
    page.goto("gpt.html#width=32")
    wait_for_python(page)
    train = with_text(page)
    train.press("Train")
    wait_past(train, 5)
    pool = [worker for worker in page.workers if worker.url.endswith("trainer.js")]
    assert len(pool) == min(cores, 8)
    with page.expect_worker(lambda new: new.url.endswith("trainer.js"), **SLOWLY):
        pool[-1].evaluate(f"void setTimeout(() => {{ {failure} }})")
    wait_past(train, steps(train) + 10)
    assert not set(pool) & set(page.workers)

    reached = steps(train)
    reload(page)
    train.says("Paused")
    assert steps(train) >= reached
    train.press("Train")
    wait_past(train, steps(train))
    assert_as_the_library_trains(saved(train))


def test_a_trainer_that_a_deploy_has_removed_is_named_as_the_cause(visit, problems):
    page = visit("gpt.html#blocks=1&width=16")
    page.context.route("**/trainer.js", lambda route: route.fulfill(status=404))
    (train := with_text(page)).press("Train")
    expect(train.root).to_contain_text("The site may have been updated")
    problems[:] = [problem for problem in problems if "trainer.js" not in problem]


def test_it_trains_and_stores_while_no_frames_are_drawn(visit):
    page = visit("gpt.html#blocks=1&width=16")
    with_text(page).press("Train")
    page.evaluate(HIDE)
    before = page.evaluate(STORED_EFFORT)
    for _ in range(PATIENCE_MS // 500):
        page.wait_for_timeout(500)
        if page.evaluate(STORED_EFFORT) > before + 0.05:
            return
    pytest.fail("Training waits for frames.")


def test_every_figure_works(visit, accessibility_faults):
    page = visit("gpt.html#blocks=1&width=16&question=Why%3F")
    expect(page.locator(".asked").first).to_contain_text("Why?", **SLOWLY)
    train = Figure(page, "#train")
    train.shows(knobs="5,344", tokens="0")
    Figure(page, "#beats-counting").press("Try it")
    wait_past(train, 400)
    model = saved(train)
    train.shows(tokens=f"{1024 * steps(train):,}")
    train.root.locator("#sample-0 summary").click()
    expect(train.root.locator("#sample-0 .manuscript")).to_be_visible()

    passage = Figure(page, "#passage")
    passage.root.locator("[data-value='7']").click()
    expect(passage.root).to_contain_text("From 7 tokens")
    passage.control("slider", "Guess").press("End")
    expect(passage.root).to_contain_text("From 64 tokens")

    write = Figure(page, "#write")
    write.control("textbox", "Prompt").fill("My lord, ")
    write.control("slider", "Temperature").press("Home")
    write.press("Write")
    write.says("with a chance of")
    first = write.readout("sample").text_content()
    assert first == GPT.load(model).write("My lord, ", 240, temperature=0)
    write.readout("sample").locator("span").nth(5).click()
    page.keyboard.press("ArrowRight")
    write.says("Token 7 ")
    write.root.locator(".chances li:not(.marked) button").first.click()
    expect(write.readout("sample")).not_to_have_text(first)
    expect(write.readout("sample").locator("span")).to_have_count(240)
    second = write.readout("sample").text_content()
    assert second[:6] == first[:6] and second[6] != first[6]

    write.control("radio", "Part 3’s, trained beforehand").check()
    write.says("This model is not yours")
    write.control("radio", "Your model").check()
    write.press("Write")
    expect(write.readout("sample")).to_have_text(first)

    surprise = Figure(page, "#surprise")
    surprise.control("textbox", "Your words").fill("zzz <b>")
    expect(surprise.root).to_contain_text("never had them: “<”, “>”")

    recite = Figure(page, "#recite")
    recite.press("Train")
    expect(recite.root.locator("path.loss")).to_be_attached(**SLOWLY)
    recite.press("Pause")
    race = Figure(page, "#race")
    race.press("Race")
    expect(race.root.get_by_role("status")).to_contain_text("Small’s turn", **SLOWLY)
    race.press("Pause")
    Figure(page, "#scale").control("radio", "20 billion more").check()
    expect(page.locator("#scale .ruler")).to_contain_text("120 billion")

    assistant = Figure(page, "#assistant")
    assistant.press("Read the book")
    expect(assistant.readout("read")).to_contain_text("?", **SLOWLY)
    assistant.press("Tune on answers")
    expect(assistant.readout("tuned")).to_have_text("It lives in the marsh.", **SLOWLY)
    assistant.control("combobox", "Dragon").select_option("Lark")
    expect(assistant.root).to_contain_text("Made up: the book never says")

    assert accessibility_faults(page) == []
    assert not bad_numbers(" ".join(page.locator("figure").all_inner_texts()))
    reload(page)
    expect(write.readout("sample")).to_have_text(first, **SLOWLY)
    expect(assistant.root).to_contain_text("4 of 4 made up")


def test_texts_and_models_come_and_go_on_a_phone(visit, accessibility_faults):
    page = visit("gpt.html#blocks=1&width=16", color_scheme="dark", **PHONE)
    russian = "Мой дядя самых честных правил, когда не в шутку занемог.\r\n" * 30
    train = with_text(page, russian.encode("cp1251"))
    expect(train.root.locator(".source")).to_contain_text(re.compile("1251.*Мой дядя"))
    for encoding, start in ("KOI8-R", "read as KOI8-R"), ("Windows-1251", "Мой дядя"):
        train.control("combobox", "Encoding").select_option(encoding)
        expect(train.root.locator(".source")).to_contain_text(start, **SLOWLY)
    train.control("button", "Train").tap()
    wait_past(train, 25)
    model, reached = saved(train), steps(train)

    give(train, "Open a text file", "essay.pdf", b"%PDF-1.4")
    expect(train.root.get_by_role("alert")).to_contain_text("is a PDF")
    own = Figure(page, "#own")
    own.root.get_by_role("textbox").fill("<b>one fish</b> " * 60)
    own.press("Use this text")
    train.shows(steps="0")
    own.press("Bring the last model back")
    train.shows(steps=f"{reached:,}")
    own.press("Use the plays")
    train.shows(steps="0")
    give(own, "Open a saved model", "my-gpt.zip", model.read_bytes())
    train.shows(steps=f"{reached:,}")

    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert accessibility_faults(page) == []


def test_only_a_new_link_swaps_the_model(visit):
    page = visit("gpt.html#blocks=1&width=32")
    train = Figure(page, "#train")
    train.shows(knobs="16,832")
    page.evaluate("location.hash = 'blocks=1&width=16'")
    train.shows(knobs="5,344")
    train.press("Train")
    wait_past(train, 5)
    saved(train)
    reached = f"{steps(train):,}"

    page.go_back()
    expect(page).to_have_url(re.compile("width=16$"))
    page.evaluate(STRAY_PASTE, TEXT)
    page.evaluate("location.hash = 'question=Why'")
    expect(page).to_have_url(re.compile("width=16&question=Why$"))
    reload(page)
    train.says("Paused")
    train.shows(steps=reached, knobs="5,344")

    page.goto("teachers.html")
    page.goto("gpt.html#blocks=1&width=16")
    wait_for_python(page)
    back = train.control("button", "Bring the last model back")
    expect(back).to_be_visible(**SLOWLY)
    train.shows(steps="0")
    page.locator("#own").get_by_role("button", name="Delete").dblclick()
    back.click()
    train.shows(steps=reached)


def test_it_opens_a_text_and_trains_offline(new_page, site_dir):
    with serve(site_dir) as url:
        page = new_page(url, service_workers="allow")
        page.goto("gpt.html#blocks=1&width=16")
        wait_for_offline(page)
    reload(page)
    train = with_text(page)
    train.press("Train")
    wait_past(train, 0)


def test_on_paper_the_figures_show_results_and_their_settings(visit):
    page = visit("gpt.html")
    page.emulate_media(media="print")
    Figure(page, "#train").shows(steps="4,000")
    for figure, words in {
        "train": "Blocks: 2. Width: 64.",
        "write": "This model is not yours",
        "surprise": "This model is not yours",
        "recite": "Finished. It copied",
        "race": "After 4 seconds each",
        "assistant": "2 of 2 made up",
    }.items():
        expect(page.locator(f"#{figure}")).to_contain_text(words, use_inner_text=True)
    page.emulate_media(media="screen")
    Figure(page, "#train").shows(steps="0")


def test_it_is_whole_without_python(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("gpt.html")
    Figure(page, "#train").shows(knobs="108,224", test_loss="4.15")
    expect(page.locator("#passage .chips .chip")).to_have_count(65)


def test_a_double_click_on_the_bar_trains_though_pause_has_taken_its_place(visit):
    page = visit("gpt.html#width=32")
    train = with_text(page)
    bar = page.locator("#write .training-bar")
    bar.get_by_role("button", name="Train").click()
    bar.get_by_role("button", name="Pause").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    wait_past(train, 300)
    bar.get_by_role("button", name="Pause").click()
    train.says("Paused")
