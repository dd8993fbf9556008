"""Chromium, Firefox and WebKit behind one small interface. Run as a script, it installs them.

These are the system's own builds, and each speaks another protocol. WebKitGTK's delivers no pointer
events, so all three are worked from a script inside the page, with the helpers in hands.js.
"""

import json
import os
import shutil
import subprocess
import sys
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Thread

from selenium import webdriver
from websocket import create_connection

from harness import chromium

WIDTH, HEIGHT = 1280, 900
PATIENCE_SECONDS = 300
HANDS = Path(__file__).with_name("hands.js").read_text("utf-8")
FIREFOX = ["firefox-esr", "firefox"]
FIREFOX_SETTINGS = """
user_pref("network.dns.forceResolve", "127.0.0.1"); // It stays on this machine.
user_pref("ui.primaryPointerCapabilities", 6); // A mouse, which headless it would deny having.
"""
DEBIAN = {
    "firefox-esr": FIREFOX,
    "webkit2gtk-driver": ["WebKitWebDriver"],
    "xvfb": ["Xvfb"],
    "poppler-utils": ["pdftotext"],
}


def first_on_path(names):
    return next(filter(None, map(shutil.which, names)), None)


def with_hands(script):
    return f"(async () => {{ {HANDS}\n{script} }})()"


def as_file(name, content):
    """In JavaScript, for `fill` to give to a file input."""
    return f"new File([new Uint8Array({list(content)})], {json.dumps(name)})"


class PlaywrightWindow:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto("about:blank")  # or a link that differs only after "#" would load nothing
        self.page.goto(url)
        self.frame = self.page.main_frame

    def enter_frame(self):
        """Scripts run in the page's iframe from now on, until another page is opened."""
        [self.frame] = self.frame.child_frames

    def run(self, script):
        return self.frame.evaluate(with_hands(script))

    def screenshot(self):
        return self.page.screenshot()


class WebDriverWindow:
    def __init__(self, driver):
        self.driver = driver
        around = driver.execute_script(
            "return [outerWidth - innerWidth, outerHeight - innerHeight]"
        )
        driver.set_window_size(WIDTH + around[0], HEIGHT + around[1])
        driver.set_script_timeout(PATIENCE_SECONDS)

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)

    def enter_frame(self):
        self.driver.switch_to.frame(0)

    def run(self, script):
        return self.driver.execute_script(f"return {with_hands(script)}")

    def screenshot(self):
        return self.driver.get_screenshot_as_png()


class BidiWindow:
    """WebDriver BiDi, which Firefox speaks by itself: its driver is not in Debian."""

    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 0, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        for address in "about:blank", url:
            self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        self.frame = self.tab

    def enter_frame(self):
        [tab] = self.send("browsingContext.getTree", root=self.tab)["contexts"]
        self.frame = tab["children"][0]["context"]

    def run(self, script):
        code = f"{with_hands(script)}.then((result) => JSON.stringify(result ?? null))"
        target = {"context": self.frame}
        reply = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def screenshot(self):
        return b64decode(self.send("browsingContext.captureScreenshot", context=self.tab)["data"])


@contextmanager
def running(*command, **streams):
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, **streams) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def chromium_window(profile):
    size = {"width": WIDTH, "height": HEIGHT}
    with chromium.launch(profile, viewport=size) as context:
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield PlaywrightWindow(context.new_page())


@contextmanager
def firefox_window(profile):
    Path(profile, "user.js").write_text(FIREFOX_SETTINGS)
    options = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"
    # As root, it refuses a HOME that another user owns, as in a GitHub container job.
    surroundings = {"env": os.environ | {"HOME": str(profile)}, "stderr": subprocess.STDOUT}
    with running(first_on_path(FIREFOX), *options, **surroundings) as firefox:
        address = next(line.split()[-1] for line in firefox.stdout if "ws://" in line)
        Thread(target=firefox.stdout.read, daemon=True).start()  # or the pipe would fill
        socket = create_connection(f"{address}/session", PATIENCE_SECONDS, suppress_origin=True)
        with closing(socket):
            yield (window := BidiWindow(socket))
            window.send("browser.close")
            firefox.wait(PATIENCE_SECONDS)


@contextmanager
def webkit_window(profile):
    """Under automation every window is a private one, so the profile keeps nothing."""
    xvfb = "Xvfb", "-displayfd", "1", "-screen", "0", f"{2 * WIDTH}x{2 * HEIGHT}x24"
    with running(*xvfb) as screen:
        display = f":{int(screen.stdout.readline())}"
        surroundings = os.environ | {"DISPLAY": display, "HOME": str(profile)}
        surroundings["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"  # Mesa's stand-in for a GPU crashes
        service = webdriver.WebKitGTKService(env=surroundings)
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
        options.add_argument("--automation")
        with webdriver.WebKitGTK(options, service) as driver:
            yield WebDriverWindow(driver)


ENGINES = {"chromium": chromium_window, "firefox": firefox_window, "webkit": webkit_window}


@contextmanager
def side_by_side(profiles, names=tuple(ENGINES)):
    """Starts these engines, with their profiles in a folder, and ends their processes on leaving.

    Yields `in_each(task)`, which calls `task(window)` for them all at once, and gives the results
    by name. Each has a thread of its own, since most of a visit is waiting.
    """

    def at_once(work):
        jobs = {name: threads[name].submit(work, name) for name in names}
        wait(jobs.values())
        for name, job in jobs.items():
            if error := job.exception():
                error.add_note(f"In {name}.")
        return {name: job.result() for name, job in jobs.items()}

    def start(name):
        (profiles / name).mkdir(exist_ok=True)
        return endings[name].enter_context(ENGINES[name](profiles / name))

    endings = {name: ExitStack() for name in names}
    with ExitStack() as stack:
        threads = {name: stack.enter_context(ThreadPoolExecutor(1)) for name in names}
        stack.callback(at_once, lambda name: endings[name].close())
        windows = at_once(start)
        yield lambda task: at_once(lambda name: task(windows[name]))


def visit(window, url):
    window.open(url)
    window.run('listen(); await until(() => state.python === "ready");')


def missing():
    return [package for package, programs in DEBIAN.items() if not first_on_path(programs)]


if __name__ == "__main__" and missing():
    chromium.apt_install(*missing())
    if missing():
        sys.exit(f"These checks need Linux, with the packages {', '.join(missing())}.")
