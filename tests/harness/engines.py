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
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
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
DEBIAN = {"firefox-esr": FIREFOX, "webkit2gtk-driver": ["WebKitWebDriver"], "xvfb": ["Xvfb"]}


def first_on_path(names):
    return next(filter(None, map(shutil.which, names)), None)


def with_hands(script):
    return f"(async () => {{ {HANDS}\n{script} }})()"


class PlaywrightWindow:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto("about:blank")  # or a link that differs only after "#" would load nothing
        self.page.goto(url)

    def run(self, script):
        return self.page.evaluate(with_hands(script))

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

    def run(self, script):
        code = f"{with_hands(script)}.then((result) => JSON.stringify(result ?? null))"
        target = {"context": self.tab}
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
def chromium_window():
    with chromium.launch() as browser:
        yield PlaywrightWindow(browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}))


@contextmanager
def firefox_window():
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(FIREFOX_SETTINGS)
        options = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"
        # As root, it refuses a HOME that another user owns, as in a GitHub container job.
        surroundings = {"env": os.environ | {"HOME": profile}, "stderr": subprocess.STDOUT}
        with running(first_on_path(FIREFOX), *options, **surroundings) as firefox:
            address = next(line.split()[-1] for line in firefox.stdout if "ws://" in line)
            Thread(target=firefox.stdout.read, daemon=True).start()  # or the pipe would fill
            socket = create_connection(f"{address}/session", PATIENCE_SECONDS, suppress_origin=True)
            with closing(socket):
                yield BidiWindow(socket)


@contextmanager
def webkit_window():
    xvfb = "Xvfb", "-displayfd", "1", "-screen", "0", f"{2 * WIDTH}x{2 * HEIGHT}x24"
    with running(*xvfb) as screen, TemporaryDirectory() as home:
        surroundings = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "HOME": home}
        service = webdriver.WebKitGTKService(env=surroundings)
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
        options.add_argument("--automation")
        with webdriver.WebKitGTK(options, service) as driver:
            yield WebDriverWindow(driver)


ENGINES = {"chromium": chromium_window, "firefox": firefox_window, "webkit": webkit_window}


def missing():
    return [package for package, programs in DEBIAN.items() if not first_on_path(programs)]


if __name__ == "__main__" and missing():
    chromium.apt_install(*missing())
    if missing():
        sys.exit(f"These checks need Linux, with the packages {', '.join(missing())}.")
