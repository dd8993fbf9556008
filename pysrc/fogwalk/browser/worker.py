"""What site/scripts/worker.js calls, once Python has started inside a worker."""

import json
from collections.abc import Callable
from typing import Any

import js
import micropip
from pyodide.ffi import create_proxy

from ..cells import running
from ..ui.script import Script


async def run(fields: str, files: Any, repeat: Callable[[object], None]) -> None:
    micropip.set_index_urls([])  # so it offers the site's own wheels, and asks nobody for others
    script = Script(**json.loads(fields), files={name: file.to_bytes() for name, file in files})
    await running.run(script, js.postMessage, lambda task: repeat(create_proxy(task)))
