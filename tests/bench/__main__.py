"""`python build.py bench [PART ...]`: speed beside the peers, each ratio from one run."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import chromium
from harness.hosting import build_site

PARTS = [
    "training",
    "gpt",
    "own_models",
    "gpt_page",
    "desktop",
    "interfaces",
    "features",
    "frames",
    "tokens",
    "attention",
    "assistant",
    "real_page",
    "playground",
    "side_trip",
    "pictures",
    "workshop",
    "startup",
]

if unknown := set(sys.argv[1:]) - {*PARTS, "llama", "memory"}:
    sys.exit(f"There is no benchmark called {min(unknown)}. Try {PARTS}, llama or memory.")

with TemporaryDirectory() as folder, chromium.launch() as browser:
    site_dir = build_site(Path(folder))
    print(f"Chromium {browser.version}, Python {sys.version.split()[0]}")
    for part in sys.argv[1:] or PARTS:
        print()
        import_module(f"bench.{part}").measure(browser, site_dir)
