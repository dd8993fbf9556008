"""The real chat model, as files of the site: rounded to 8 bits, and cut into chunks.

`model/index.json` lists each of the model's files as chunks, and a chunk is named by its SHA-256.
So the same model has the same addresses in every release. None of this is in the offline copy.
"""

import hashlib
import json
from pathlib import Path

from fogwalk.language import rounded_file
from fogwalk.language.llama import Llama
from fogwalk.lessons.real.model import NAME, ROUNDED
from fogwalk.publish.cache import cached
from fogwalk.publish.files import Tree, read, sha256, site_folder, under
from fogwalk.publish.tools import BuildError

REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
PINNED = {
    "config.json": "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
    "generation_config.json": "87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013",
    "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
    "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
}
FOLDER, INDEX, VERSION = "model/", "index.json", 1
CHUNK_BYTES = 4 * 2**20  # the most that a dropped connection can waste


def build() -> Tree:
    licence = (site_folder() / "licences" / "model.txt").read_bytes()
    return under(FOLDER, in_chunks(read(rounded())) | {"LICENCE.txt": licence})


def in_chunks(files: Tree, size: int = CHUNK_BYTES) -> Tree:
    chunks: Tree = {}
    listed: dict[str, list[tuple[str, int]]] = {name: [] for name in files}
    for name, content in files.items():
        for start in range(0, len(content), size):
            chunk = content[start : start + size]
            chunks[f"{(digest := sha256(chunk))}.bin"] = chunk
            listed[name].append((digest, len(chunk)))
    return chunks | {INDEX: json.dumps({"version": VERSION, "files": listed}).encode()}


def rounded() -> Path:
    """The folder that the page's worker opens. Once it is in the cache, no network is needed."""

    def make(folder: Path) -> None:
        print(f"Fetching {NAME} (269 MB), and rounding it to 8 bits ...", flush=True)
        [source] = {fetch(name).parent for name in PINNED}
        write_rounded(Llama.load(source, cache=False), folder)

    layout = repr([PINNED, rounded_file.VERSION]).encode()
    return cached("model", {"layout": layout}, make)


def write_rounded(llama: Llama, folder: Path) -> None:
    with (folder / ROUNDED).open("wb") as file:
        file.writelines(rounded_file.pack(llama))


def fetch(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        path = Path(hf_hub_download(NAME, name, revision=REVISION))
    except Exception as error:  # the client has many, and not from one family
        reason = str(error).strip().partition("\n")[0]
        raise BuildError(f"Hugging Face did not give {NAME} ({reason}).") from error
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != PINNED[name]:
            raise BuildError(f"{path} does not have its pinned hash. Delete it, and build again.")
    return path
