"""What the browser denies a cell, and what the page lends it. Every address is the test's own."""

from playwright.sync_api import expect

from harness.cells import CellOn
from harness.hosting import SubPathHandler, serve
from harness.pages import wait_for_python

TRIES = """
import asyncio, js
from pyodide.ffi import create_proxy
print("origin", js.origin)
refused = lambda event: print("the policy refused", event.blockedURI)
js.addEventListener("securitypolicyviolation", create_proxy(refused))

async def attempt(name, task):
    try:
        await task()
        print(name, "reached")
    except Exception:
        print(name, "denied")

async def store(): js.indexedDB.open(STORE)
async def copy(): await js.caches.keys()
async def disk(): await js.navigator.storage.getDirectory()
async def page(): await js.fetch(OTHER)
async def own_fetch():
    inputs = js.Array.of(OTHER, js.JSON.parse('{"mode": "no-cors"}'))
    await js.Reflect.apply(js.WorkerGlobalScope.prototype.fetch, js.self, inputs)
async def request():
    request = js.XMLHttpRequest.new()
    request.open("GET", OTHER, False)
    request.send()
async def script(): await js.importFetched(OTHER)

for task in store, copy, disk, page, own_fetch, request, script:
    await attempt(task.__name__, task)
js.BroadcastChannel.new("tabs").postMessage(js.Array.new())
await asyncio.sleep(0.5)
print("done")
"""


def test_a_cell_reaches_no_store_no_copy_and_no_other_origin(visit, problems, tmp_path):
    asked = []

    class Noting(SubPathHandler):
        def do_GET(self):
            asked.append(self.path)
            super().do_GET()

    page = visit()
    store = page.evaluate("async () => (await indexedDB.databases())[0].name")
    page.evaluate("() => { new BroadcastChannel('tabs').onmessage = () => self.heard = 1 }")
    with serve(tmp_path, Noting) as other:
        cell = CellOn(page)
        cell.run(f"STORE, OTHER = {store!r}, {other!r}{TRIES}", "done")
    said = cell.output.inner_text()
    assert "origin null" in said and said.count("denied") == 7, said
    assert not asked and not page.evaluate("self.heard")
    assert said.count(f"the policy refused {other}") == 2, said  # the browser's fetch, and request
    assert all(other in problem for problem in problems)
    problems.clear()


def test_files_and_compiled_models_have_limits_too(visit):
    code = """
import js
from fogwalk.compiler.web import Instance
try:  # a module that is nothing but 1 GB of memory
    Instance(bytes.fromhex("0061736d01000000 0505 0100808001 070a 0106") + b"memory\\2\\0")
except Exception as error:
    print(error)
with open("/tmp/endless", "wb") as file:
    while True:
        file.write(bytes(10**8))"""
    cell = CellOn(visit())
    cell.run(code, "No space left")
    expect(cell.output).to_contain_text("more memory than a cell may have")


def test_a_cell_has_the_data_and_the_model_that_another_page_kept(visit):
    start = "from fogwalk import *\nfrom fogwalk.data import *\n"
    save = "GPT(Tokenizer.letters(plays()), 4, 8, 1, 2).save('mine')\nlen(digits()), names()[0]"
    cell = CellOn(page := visit())
    cell.run(start + save, "Kept in My work")
    expect(cell.output).to_contain_text("(5000, 'a")
    page.goto("gpt.html")
    wait_for_python(page)
    CellOn(page, "training").run(f"{start}print('width', GPT.load('mine').width)", "width 8")
