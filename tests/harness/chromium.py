"""Finds Chromium and launches it. Run as a script, it installs one when there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
INSECURE_HOST = "classroom.test"  # This computer, without the trust that localhost gets.


def on_this_machine():
    """The browser that FOGWALK_CHROMIUM names, or one on PATH, or None for Playwright's own."""
    if setting := os.environ.get("FOGWALK_CHROMIUM"):
        return shutil.which(setting) or sys.exit(f"FOGWALK_CHROMIUM is not a program: {setting}")
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launch(profile=None, flags=(), **settings):
    """Gives the browser. With the folder of a profile, it gives that profile's context."""
    with sync_playwright() as playwright:
        path = on_this_machine() or playwright.chromium.executable_path
        options = ["--disable-quic", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]
        start = playwright.chromium.launch
        if profile:
            start = partial(playwright.chromium.launch_persistent_context, profile)
        browser = start(executable_path=path, args=[*options, *flags], **settings)
        yield browser
        browser.close()


def is_installed():
    if on_this_machine():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def apt_install(*packages):
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        subprocess.call(["apt-get", "install", "-qq", "--yes", *packages], env=quiet)


def install():
    print("Installing Chromium for the browser tests ...", flush=True)
    apt_install("chromium")
    if not is_installed():
        subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
    if not is_installed():
        sys.exit("Could not install Chromium. Put one on PATH, or name it in FOGWALK_CHROMIUM.")


if __name__ == "__main__" and not is_installed():
    install()
