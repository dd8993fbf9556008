"""Our Llama beside `transformers` and `peft`: small random ones, and then the real one."""

import inspect
import json
import subprocess
import sys
import textwrap
from random import Random

import numpy
import peft
import pytest
import torch
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast

from fogwalk import Llama, Tokenizer
from fogwalk.commands.cli import CHAT_MODEL
from fogwalk.language import folders, patches
from fogwalk.language.tuning import Tuning, example_of
from harness.llamas import expected_chances, llama_folder, turns

TEXTS = {
    "prose": inspect.getdoc(Random.triangular) + inspect.getdoc(sys.modules["textwrap"].dedent),
    "code": inspect.getsource(textwrap.TextWrapper._handle_long_word),
    "French": "Le train est parti à l'aube, et personne dans le village ne savait quand il "
    "reviendrait. Les enfants attendaient sur le quai, les mains dans les poches.",
    "sums": "Invoice 20417: 3 lamps at $14.50 make $43.50, and with 8% tax that is $46.98.",
}
SCRAPS = [
    *"aZé́雾のТ٣½²Ⅷ🙂'’.<|>_\0\4\x1c\x85\xa0\u2003\u3000\ufeff\t\r\n",
    "'s",
    " ",
    "  ",
    "12",
    "the",
]
PIRATE = [
    turns("What is the capital of France?", "Arr, it be Paris, matey!"),
    turns("How many legs has a spider?", "Arr, it be eight legs, matey!"),
    turns("What colour is grass?", "Arr, grass be green, matey!"),
    turns("Who wrote Hamlet?", "Arr, that be Shakespeare, matey!"),
    turns("What is two plus two?", "Arr, it be four, matey!"),
]


def theirs_from(place):
    return AutoModelForCausalLM.from_pretrained(place, dtype="float32")


@torch.no_grad()
def their_chances(model, tokens):
    return model(torch.tensor([tokens])).logits[0].double().softmax(-1).numpy()


def our_chances(llama, tokens):
    reader = llama.reader()
    return numpy.array([reader.die(tokens[: n + 1]).chances for n in range(len(tokens))], float)


def close(ours, theirs):
    return numpy.allclose(ours, theirs, rtol=2e-3, atol=0)


@pytest.fixture(scope="module")
def real():
    return Llama.load(CHAT_MODEL)


@pytest.fixture(scope="module")
def their_real():
    return theirs_from(CHAT_MODEL)


@pytest.mark.parametrize(("kind", "shards", "tied"), [("BF16", 1, True), ("F16", 3, False)])
def test_the_suites_small_llamas_mean_what_they_mean_to_transformers(tmp_path, kind, shards, tied):
    model = theirs_from(llama_folder(tmp_path, kind, shards, tie_word_embeddings=tied))
    tokens = list(range(40))
    assert close(expected_chances(tokens, tie_word_embeddings=tied), their_chances(model, tokens))
    model.save_pretrained(tmp_path)  # as their newest version writes it
    assert close(our_chances(Llama.load(tmp_path, 32), tokens), their_chances(model, tokens))


def test_they_open_a_llama_of_ours(tmp_path):
    llama = Llama(Tokenizer.letters("abc"), 8, 16, groups=2, tied=False, rotary_base=50)
    llama.save(tmp_path)
    assert close(our_chances(llama, [0, 2, 1]), their_chances(theirs_from(tmp_path), [0, 2, 1]))


def test_tuning_takes_pefts_steps_and_each_opens_the_others_patches(tmp_path):
    llama, chat = Llama.load(base := llama_folder(tmp_path / "base"), 32), turns("a", "the mat")
    config = peft.LoraConfig(
        r=3, lora_alpha=5, target_modules="all-linear", init_lora_weights=False
    )
    model = peft.get_peft_model(theirs_from(base), config)
    model.save_pretrained(tmp_path / "theirs")
    llama, (tokens, labels) = Llama.load(tmp_path / "theirs", 32), example_of(llama, chat)
    tuning, knobs = Tuning(llama, [chat]), [x for x in model.parameters() if x.requires_grad]
    optimizer = torch.optim.Adam(knobs, 0.005)
    for _ in range(4):
        scores = model(torch.tensor([tokens])).logits[0]
        loss = torch.nn.functional.cross_entropy(scores, torch.tensor(labels), ignore_index=-1)
        assert tuning.step() == pytest.approx(loss.item(), rel=1e-3)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(knobs, 1.0)
        optimizer.step()
    folders.write(patches.to_files(tuning.finish(), str(base)), tmp_path / "ours")
    opened = peft.AutoPeftModelForCausalLM.from_pretrained(tmp_path / "ours", dtype="float32")
    assert close(our_chances(llama, tokens), their_chances(opened, tokens))


def test_the_same_tokens(real):
    """AutoTokenizer swaps in GPT-2's way of cutting words. This class keeps the model's own."""
    theirs, random = PreTrainedTokenizerFast.from_pretrained(CHAT_MODEL), Random(0)
    mixed = ["".join(random.choices(SCRAPS, k=12)) for _ in range(5000)]
    pieces = [real.tokenizer.decode(random.choices(range(49152), k=4)) for _ in range(20_000)]
    for text in [*TEXTS.values(), *mixed, *pieces, inspect.getsource(inspect)]:
        assert real.tokenizer.encode(text) == theirs.encode(text), ascii(text)


def test_the_same_chat(real):
    theirs = PreTrainedTokenizerFast.from_pretrained(CHAT_MODEL)
    for chat in turns("Hi"), [{"role": "system", "content": "Be brief."}, *turns("1", "\n2", " é")]:
        expected = theirs.apply_chat_template(chat, add_generation_prompt=True)["input_ids"]
        assert real.template.tokens(chat) == expected


def test_chances_at_32_bits(their_real):
    llama = Llama.load(CHAT_MODEL, bits=32)
    tokens = llama.tokenizer.encode("\n".join(TEXTS.values()))
    expected = their_chances(their_real, tokens)
    assert close(our_chances(llama, tokens[:20]), expected[:20])
    assert close(llama.chances(tokens), expected[-1])


@pytest.mark.parametrize("name", TEXTS)
def test_chances_at_8_bits(real, their_real, name):
    tokens = real.tokenizer.encode(TEXTS[name])
    ours, theirs = our_chances(real, tokens), their_chances(their_real, tokens)
    print(name, divergence := (theirs * numpy.log(theirs / ours)).sum(-1).mean())
    assert divergence <= 0.01


def test_a_whole_context(real, their_real):
    tokens = real.tokenizer.encode(inspect.getsource(textwrap))[:2048]
    ours = numpy.array([real.chances(tokens[:count]) for count in range(2017, 2049)])
    theirs = their_chances(their_real, tokens)[-32:]
    print(divergence := (theirs * numpy.log(theirs / ours)).sum(-1).mean())
    assert divergence <= 0.01


def command(*words, typed=""):
    """What it prints, and the most memory that it took, in bytes."""
    script = (
        "import sys; from fogwalk.commands.cli import main; main();"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    words = [sys.executable, "-c", script, *map(str, words)]
    done = subprocess.run(words, input=typed, capture_output=True, text=True, check=True)
    said, _, kilobytes = done.stdout.rstrip().rpartition("\n")
    return said, 1024 * int(kilobytes)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
def test_a_manner_is_learned_and_a_full_chat_fits_in_500_mb(real, tmp_path):
    (tmp_path / "chats").write_text("\n".join(json.dumps({"messages": x}) for x in PIRATE))
    command("tune", CHAT_MODEL, tmp_path / "chats", "--out", tmp_path / "out")
    typed = "What is the capital of Japan?\n" + "The fog came down. " * 370
    said, memory = command("chat", tmp_path / "out", "--length", 30, typed=typed)
    print(memory)
    assert said.startswith("Arr") and "Tokyo" in said and memory < 500e6
    model = peft.AutoPeftModelForCausalLM.from_pretrained(tmp_path / "out", dtype="float32")
    prompt = real.template.tokens(turns("What is the capital of Japan?"))
    assert real.tokenizer.decode([their_chances(model, prompt)[-1].argmax()]).startswith("Ar")
