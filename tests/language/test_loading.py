"""Folders as other programs write them. tests/peers checks the same against `transformers`."""

import json
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from fogwalk import GPT, Tokenizer
from fogwalk.engine.safetensors import Packed, pack
from fogwalk.language import folders
from fogwalk.language.saving import Unreadable, from_files, to_files
from fogwalk.language.tokenizer import BytePairs, Marker
from fogwalk.language.words import split_words
from harness.language import TEXT, knobs_of, rough_gpt

PIECES = Tokenizer.pieces(TEXT, 270)
MARKERS = {"<|end|>": Marker(270), "<|end|>!": Marker(271), "ZZ": Marker(272, is_special=False)}
MODEL = rough_gpt(BytePairs(PIECES.vocabulary, markers=MARKERS, reads_special=True))
FILES = to_files(MODEL)
WEIGHTS = Packed(FILES["model.safetensors"])
TENSORS = {name: WEIGHTS.read(name, WEIGHTS.shape(name)) for name in WEIGHTS.header}
TOKENIZER = json.loads(FILES["tokenizer.json"])
BYTE_LEVEL = TOKENIZER["pre_tokenizer"]


def changed(name, **settings):
    return FILES | {name: json.dumps(json.loads(FILES.get(name, "{}")) | settings).encode()}


def split_by(pattern):
    split = {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated"}
    steps = [split | {"invert": False}, BYTE_LEVEL | {"use_regex": False}]
    return changed("tokenizer.json", pre_tokenizer={"type": "Sequence", "pretokenizers": steps})


def template(*parts):
    single = [*parts, {"Sequence": {"id": "A", "type_id": 0}}]
    processor = {"type": "TemplateProcessing", "single": single}
    return changed("tokenizer.json", post_processor={"type": "Sequence", "processors": [processor]})


def first_marker(**options):
    first, *rest = TOKENIZER["added_tokens"]
    return changed("tokenizer.json", added_tokens=[first | options, *rest])


def sharded():
    names = [f"model-0000{n}-of-00002.safetensors" for n in (1, 2)]
    homes = {tensor: names[n % 2] for n, tensor in enumerate(TENSORS)}
    files = changed("model.safetensors.index.json", weight_map=homes)
    del files["model.safetensors"]
    return files | {
        name: pack({x: TENSORS[x] for x in TENSORS if homes[x] == name}, {}) for name in names
    }


def with_head(head):
    return FILES | {"model.safetensors": pack(TENSORS | {"lm_head.weight": head}, {})}


def test_added_and_special_tokens_are_found_in_a_text():
    tokenizer = from_files(FILES).tokenizer
    assert tokenizer.encode("a<|end|>ZZ<|end|>!b") == [97, 270, 272, 271, 98]
    assert tokenizer.encode_ordinary("<|end|>ZZ") == [*b"<|end|>ZZ"]
    split = from_files(changed("tokenizer_config.json", split_special_tokens=True))
    for model in split, from_files(to_files(split)):
        assert model.tokenizer.encode("<|end|>ZZ") == [*b"<|end|>", 272]


@pytest.mark.parametrize("name", ["tokenizer_config.json", "special_tokens_map.json"])
def test_a_special_token_that_only_the_settings_name(name):
    files = changed(name, eos_token={"content": "<|end|>"}, pad_token=None)
    files["tokenizer.json"] = json.dumps(TOKENIZER | {"added_tokens": []}).encode()
    assert from_files(files).tokenizer.encode("a<|end|>") == [97, 270]


def test_a_pattern_with_gaps_loses_nothing():
    assert split_words("Act 12, scène ٣", r"\d") == ["Act ", "1", "2", ", scène ", "٣"]
    tokenizer = from_files(split_by(r"\p{N}")).tokenizer
    assert tokenizer.decode(tokenizer.encode("Act 12, scene 3")) == "Act 12, scene 3"


def test_what_changes_nothing_is_let_through(tmp_path):
    folders.write(sharded(), tmp_path)
    header = json.dumps(WEIGHTS.header | {"__metadata__": None}).encode()
    null_metadata = len(header).to_bytes(8, "little") + header + WEIGHTS.body
    for files in (
        folders.read(tmp_path),
        folders.unzipped(folders.zipped({f"m/{name}": x for name, x in sharded().items()})),
        FILES | {"model.safetensors": null_metadata},
        with_head(TENSORS["transformer.wte.weight"]),
        template(),
        changed("tokenizer_config.json", add_bos_token=False, add_prefix_space=None),
    ):
        assert knobs_of(from_files(files)) == knobs_of(MODEL)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (changed("tokenizer_config.json", add_bos_token=True), "add_bos_token"),
        (changed("tokenizer_config.json", add_prefix_space=True), "add_prefix_space"),
        (
            changed("tokenizer.json", pre_tokenizer=BYTE_LEVEL | {"add_prefix_space": True}),
            "add_prefix_space",
        ),
        (changed("tokenizer_config.json", pad_token="<pad>"), "lacks the special token '<pad>'"),
        (changed("added_tokens.json", extra=273), "lacks the special token 'extra'"),
        (changed("tokenizer.json", model=TOKENIZER["model"] | {"dropout": 0.1}), "dropout"),
        (template({"SpecialToken": {"id": "<|end|>"}}), "post_processor"),
        (first_marker(lstrip=True), "lstrip"),
        (first_marker(normalized=True), "can overlap"),
        *[
            (split_by(x), "Split pattern")
            for x in (r"\w+", r"\p{P}", "[é]", "^a", "[[:alpha:]]", "(")
        ],
        (with_head(TENSORS["transformer.wte.weight"] * 2), "lm_head.weight differs"),
        (changed("config.json", tie_word_embeddings=False), "tie_word_embeddings"),
        ({x: y for x, y in sharded().items() if "00002-of" not in x}, "no model-00002-of"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_honoured_is_refused_by_name(files, reason):
    with pytest.raises(Unreadable, match=reason):
        from_files(files)


class Hub:
    """Stands in for Hugging Face's client."""

    class EntryNotFoundError(Exception):
        pass

    class LocalEntryNotFoundError(EntryNotFoundError):
        pass

    def __init__(self, folder, files):
        self.folder, self.files, self.errors, self.fetched = folder, files, self, []
        self.utils = SimpleNamespace(disable_progress_bars=nullcontext)

    def snapshot_download(self, name, allow_patterns):
        if self.files is None:
            raise self.LocalEntryNotFoundError
        for file in self.files.keys() & allow_patterns:
            self.hf_hub_download(name, file)
        return self.folder

    def hf_hub_download(self, name, file, revision=None):
        if file not in self.files:
            raise self.EntryNotFoundError
        self.fetched.append(file)
        (self.folder / file).write_bytes(self.files[file])
        return self.folder / file


@pytest.fixture
def on_the_hub(tmp_path, monkeypatch):
    def put(files):
        monkeypatch.setitem(sys.modules, "huggingface_hub", hub := Hub(tmp_path, files))
        return hub

    return put


@pytest.mark.parametrize("files", [FILES, sharded()], ids=["whole", "shards"])
def test_a_name_is_fetched(on_the_hub, files):
    on_the_hub(files)
    assert knobs_of(GPT.load("somebody/model")) == knobs_of(MODEL)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (changed("config.json", model_type="bert"), "model_type"),
        (changed("config.json", n_layer=96), "at most 48 blocks"),
        (template({"SpecialToken": {}}), "post_processor"),
        ({name: x for name, x in FILES.items() if name.endswith("json")}, "Pickled weights"),
    ],
    ids=range(4),
)
def test_no_weights_are_fetched_for_a_model_that_is_refused(on_the_hub, files, reason):
    hub = on_the_hub(files)
    with pytest.raises(Unreadable, match=reason):
        GPT.load("somebody/model")
    assert hub.fetched and all(name.endswith(".json") for name in hub.fetched)


def test_being_offline_is_said_plainly(on_the_hub):
    on_the_hub(None)
    with pytest.raises(FileNotFoundError, match=r"cannot be reached.*offline"):
        GPT.load("somebody/model")
