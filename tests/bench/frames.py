"""Frame times on the real pages, at full speed and with the processor slowed four times."""

from contextlib import contextmanager

from harness.hosting import serve
from harness.pages import wait_for_python

SECONDS = 4

# Calls `each` with the seconds so far on every frame, and gives the gaps between frames.
RECORD = """async (each, seconds) => {
    const frame = () => new Promise(requestAnimationFrame);
    const times = [await frame()];
    while (times.at(-1) - times[0] < 1000 * seconds) {
        each((times.at(-1) - times[0]) / 1000);
        times.push(await frame());
    }
    return times.slice(1).map((time, index) => time - times[index]);
}"""


def press(page, figure, name, role="button"):
    page.locator(figure).get_by_role(role, name=name, exact=True).click()


def dragging_a_slider(page):
    return """(t) => {
        const slider = document.querySelector("#fare input");
        slider.value = 5 + 4 * Math.sin(3 * t);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    }"""


def dragging(page, selector):
    """Presses the real mouse, then moves it from inside the page, once for every frame."""
    page.locator(selector).first.hover()
    box = page.locator(selector).first.bounding_box()
    page.mouse.down()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return f"""(t) => document.querySelector("{selector}").closest(".plot").dispatchEvent(
        new PointerEvent("pointermove", {{
            pointerId: 1, clientX: {x} + 150 * Math.sin(3 * t), clientY: {y} + 60 * Math.sin(t),
        }}))"""


def turning_the_valley(page):
    return dragging(page, "#valley .plot")


def dragging_a_ride(page):
    return dragging(page, "#rides .handle.chosen")


def walking_in_fog(page):
    press(page, "#valley", "Fog", "checkbox")
    press(page, "#valley", "Crawl", "radio")
    press(page, "#valley", "Walk")


def training_with_shading(page):
    press(page, "#network", "Train")


def training_in_a_hurry(page):
    press(page, "#network", "Hurry", "checkbox")
    press(page, "#network", "Train")


def training_under_the_receipt(page):
    page.locator("#network").get_by_role("button", name="Train").dispatch_event("click")


def training_one_neuron(page):
    press(page, "#neuron", "Train")


def dragging_a_fence(page):
    return dragging(page, "#box .handle")


def dragging_the_probes(page):
    return dragging(page, "#probes .handle")


def dragging_a_score(page):
    return dragging(page, "#chance .handle")


def walking_the_lumpy_valley(page):
    press(page, "#lumpy", "Too big", "radio")
    press(page, "#lumpy", "Walk")


def training_in_the_playground(page):
    press(page, "body", "Train")


def training_on_penguins(page):
    press(page, "body", "Train")


def training_on_digits(page):
    press(page, "body", "Train")


def rounds_before_a_judge(page):
    press(page, "#gaming", "Train")
    page.locator("#gaming .tries").wait_for()


SCENES = {
    dragging_a_slider: ("index.html", "#fare"),
    turning_the_valley: ("index.html", "#valley"),
    walking_in_fog: ("index.html", "#valley"),
    dragging_a_ride: ("index.html", "#rides"),
    training_with_shading: ("index.html", "#network"),
    training_in_a_hurry: ("index.html", "#network"),
    training_under_the_receipt: ("index.html", "#any-knob"),
    training_one_neuron: ("index.html", "#neuron"),
    dragging_a_fence: ("index.html", "#box"),
    dragging_the_probes: ("index.html", "#probes"),
    dragging_a_score: ("index.html", "#chance"),
    walking_the_lumpy_valley: ("index.html", "#lumpy"),
    training_in_the_playground: ("playground.html", "main"),
    training_on_penguins: ("playground.html#dataset=penguins", "main"),
    training_on_digits: ("playground.html#dataset=digits", "main"),
    rounds_before_a_judge: ("assistant.html", "#gaming"),
}


@contextmanager
def opened(browser, address):
    options = {"viewport": {"width": 1280, "height": 900}, "service_workers": "block"}
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(address)
        wait_for_python(page)
        page.wait_for_timeout(1500)  # the rest of the standard library is still arriving
        yield page


def frame_gaps(page, each=None, seconds=SECONDS):
    return sorted(page.evaluate(f"({RECORD})({each or '() => {}'}, {seconds})"))


def frame_work(page, each=None, record=frame_gaps):
    """The main thread's processor time for a frame, in ms. A busy machine hardly changes it."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return {metric["name"]: metric["value"] for metric in metrics}

    before, gaps, after = spent(), record(page, each), spent()
    return gaps, {name: 1000 * (after[name] - before[name]) / len(gaps) for name in after}


def measure(browser, site_dir, scenes=SCENES):
    print(f"{'Frames':<32}{'a second':>10}{'≤ 20 ms':>10}{'slowed 4×':>12}{'work':>10}")
    with serve(site_dir) as url:
        for scene, (path, figure) in scenes.items():
            gaps, work = {}, {}
            for slowdown in 1, 4:
                with opened(browser, url + path) as page:
                    page.locator(figure).evaluate("(figure) => figure.scrollIntoView()")
                    page.wait_for_timeout(1000)
                    session = page.context.new_cdp_session(page)
                    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                    gaps[slowdown], work[slowdown] = frame_work(page, scene(page))
            full, slowed = (1000 * len(gaps[n]) / sum(gaps[n]) for n in (1, 4))
            smooth = sum(gap <= 20 for gap in gaps[1]) / len(gaps[1])
            name = scene.__name__.replace("_", " ")
            rates = f"{full:>10.1f}{smooth:>10.1%}{slowed:>12.1f}"
            print(f"{name:<32}{rates}{work[1]['TaskDuration']:>7.1f} ms", flush=True)
