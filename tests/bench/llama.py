"""A real chat model on one core: beside wllama and onnxruntime-web, and beside transformers."""

import json
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import torch
from huggingface_hub import snapshot_download
from transformers import LlamaConfig, LlamaForCausalLM, logging

from bench import llama_files, llama_workloads
from bench.llama_workloads import our_speeds
from fogwalk import Llama
from fogwalk.commands.cli import CHAT_MODEL
from fogwalk.language import rounded_file
from fogwalk.publish.cache import cached
from fogwalk.publish.files import read
from fogwalk.publish.tools import find, run
from harness.hosting import serve
from harness.pages import python_on_page

STORY = "The fog came down on the hill, and the walker felt for the slope with her feet. "
PROMPT, LONG_PROMPT, LENGTH, ROUNDS = 128, 1900, 24, 3
UNTUNED = {
    "hidden_size": 430,
    "intermediate_size": 1110,
    "num_hidden_layers": 11,
    "num_attention_heads": 10,
    "num_key_value_heads": 2,
    "head_dim": 44,
    "vocab_size": 49152,
}
FROM_NPM = {
    "@wllama/wllama/esm/index.js": "wllama.js",
    "@wllama/wllama/esm/wasm/wllama.wasm": "",
    "onnxruntime-web/dist/ort.wasm.min.mjs": "",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs": "",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm": "",
}
OPEN = """
import json
from pyodide.http import pyfetch
from fogwalk import Llama
from fogwalk.language.rounded_file import Unpacker

async def opened():
    global llama
    stream, unpacker = (await pyfetch("rounded")).js_response.body.getReader(), Unpacker(Llama)
    while not (piece := await stream.read()).done:
        unpacker.feed(piece.value.to_bytes())
    llama = unpacker.finish()
"""


def peers_folder(source):
    sources = read(Path(__file__).with_name("llama-peers"), "*.js*")

    def make(folder):
        for name, content in sources.items():
            (folder / name).write_bytes(content)
        run("fetch the peers", find("npm"), "ci", "--ignore-scripts", "--no-audit", folder=folder)
        for file, name in FROM_NPM.items():
            shutil.copy(folder / "node_modules" / file, folder / name)
        shutil.rmtree(folder / "node_modules")
        llama_files.write_gguf(source, folder / "model.gguf")
        for bits in 8, 32:
            llama_files.write_onnx(source, folder / f"{bits}.onnx", bits)

    recipe = {"files": Path(llama_files.__file__).read_bytes(), "model": source.name.encode()}
    return cached("llama-peers", sources | recipe, make)


def compare(title, entries, rounds=ROUNDS):
    """They take turns, and each keeps its best, since the first round pays for compiling."""
    runs = [{name: entry() for name, entry in entries.items()} for _ in range(rounds)]
    print(f"{title:<52}{'writing':>16}{'reading':>16}")
    best = {x: [max(run[x][y] for run in runs) for y in ("writing", "reading")] for x in entries}
    for name, speeds in best.items():
        pairs = zip(best["Fogwalk"], speeds, strict=True)
        print(f"  {name:<50}", *(f"{x:>8,.0f} {ours / x:>5.1f}×" for ours, x in pairs), flush=True)
    return runs[-1]


def in_the_browser(browser, site_dir, source, llama):
    tokens = llama.tokenizer.encode(STORY * PROMPT)[:PROMPT]
    prompt = {"tokens": tokens, "text": llama.tokenizer.decode(tokens)}
    with TemporaryDirectory() as name:
        for each in site_dir, peers_folder(source):
            shutil.copytree(each, name, dirs_exist_ok=True)
        with Path(name, "rounded").open("wb") as file:
            file.writelines(rounded_file.pack(llama))
        with serve(Path(name)) as url, browser.new_context() as context:
            python = python_on_page(page := context.new_page(), url)
            python(Path(llama_workloads.__file__).read_text("utf-8") + OPEN + "opened()")
            page.evaluate("(url) => import(url)", url + "peers.js")
            timing = f"json.dumps(our_speeds(llama, {tokens}, {LENGTH}))"
            entries = {"Fogwalk": lambda: json.loads(python(timing))}
            peers = {
                "wllama, Q8_0": "wllama('model.gguf')",
                "onnxruntime-web, 8 bits, products alone": f"onnx('8.onnx', {llama.width})",
                "onnxruntime-web, float32, products alone": f"onnx('32.onnx', {llama.width})",
            }
            for title, code in peers.items():
                peer, call = (
                    page.evaluate_handle(f"llamaPeers.{code}.then(run => ({{run}}))"),
                    "(peer, job) => peer.run(...job)",
                )
                entries[title] = partial(peer.evaluate, call, [prompt, LENGTH])
            last = compare(f"Tokens a second in the browser, after {PROMPT}", entries)
    assert last["Fogwalk"]["text"][:20] == last["wllama, Q8_0"]["text"][:20], last


@torch.inference_mode()
def their_speeds(model, tokens, length):
    began = perf_counter()
    result = model(torch.tensor([tokens]), logits_to_keep=1)
    read = perf_counter()
    for _ in range(length):
        result = model(result.logits.argmax(-1), cache=result.cache)
    return {"reading": len(tokens) / (read - began), "writing": length / (perf_counter() - read)}


def on_the_desktop(title, folder, prompts):
    llama, kinds = Llama.load(folder, cache=False), ("float32", "bfloat16")
    models = {kind: LlamaForCausalLM.from_pretrained(folder, dtype=kind) for kind in kinds}
    for count in prompts:
        job = llama.tokenizer.encode(STORY * count)[:count], LENGTH
        entries = {"Fogwalk": partial(our_speeds, llama, *job)}
        entries |= {f"transformers, {x}": partial(their_speeds, models[x], *job) for x in kinds}
        compare(f"{title}, after {count:,}", entries, 1 if count > PROMPT else ROUNDS)


def measure(browser, site_dir):
    torch.set_num_threads(1)
    logging.disable_progress_bar()
    source = Path(snapshot_download(CHAT_MODEL, allow_patterns=["*.json", "model.safetensors"]))
    in_the_browser(browser, site_dir, source, Llama.load(source, cache=False))
    on_the_desktop("On the desktop", source, [PROMPT, LONG_PROMPT])
    with TemporaryDirectory() as folder:
        settings = LlamaConfig(**UNTUNED)
        LlamaForCausalLM(settings).save_pretrained(folder)
        shutil.copy(source / "tokenizer.json", folder)
        on_the_desktop("An untuned shape", folder, [PROMPT])
