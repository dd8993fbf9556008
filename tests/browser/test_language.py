"""From a file's bytes to a saved zip and back, in Pyodide, with the same bits as on a desktop."""

from harness.language import TEXT
from harness.pages import python_on_page

TRAIN_SAVE_AND_CARRY_ON = f"""
from fogwalk.engine import safetensors
from fogwalk.language import folders, recipe, texts

text = texts.decode("a.txt", {TEXT.encode("cp1252")!r}).text
run = recipe.TextRun.start(text, recipe.Recipe(20, 1, 8, 2, 8, 4, pieces=270))
run.trainer.run(10)
run.trainer.store()
run = recipe.TextRun.resume(text, folders.unzipped(folders.zipped(run.files())))
run.trainer.run(10)
run.trainer.store()
result = safetensors.checksum(b"".join(run.files().values())) + run.gpt.write("café", 20, seed=0)
"""


def test_a_model_is_trained_saved_and_resumed_in_pyodide(new_page, site_url):
    python, on_desktop = python_on_page(new_page(), site_url), {}
    exec(TRAIN_SAVE_AND_CARRY_ON, on_desktop)
    python("import pyodide_js; pyodide_js.loadPackage('chardet').then(lambda _: None)")
    assert python(TRAIN_SAVE_AND_CARRY_ON + "result") == on_desktop["result"]


def test_a_llama_is_saved_and_opened_in_pyodide(new_page, site_url):
    python = python_on_page(new_page(), site_url)
    code = """
from tempfile import TemporaryDirectory
from fogwalk import Llama, Tokenizer

with TemporaryDirectory() as folder:
    Llama(Tokenizer.letters("abc"), 8, 16, 1, 2).save(folder)
    result = str([Llama.load(folder, bits, **options).chances([0, 1]) for bits in (None, 8)])
"""
    exec(code, on_desktop := {"options": {"cache": False}})
    assert python(f"options = {{}}\n{code}\nresult") == on_desktop["result"]
