import gc
import math
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from random import Random

import pytest

from fogwalk import GPT, Adam, Tokenizer, fit, mean_loss, passages, softmax
from fogwalk.compiler.knobs import count, flat
from fogwalk.compiler.trainer import Trainer
from fogwalk.language.limits import count_knobs
from fogwalk.language.reading import Reader
from fogwalk.language.stages import Stages
from fogwalk.language.writing import adjusted, roll, up_to

TEXT = "the cat sat on the mat.\n" * 40
LETTERS = Tokenizer.letters(TEXT)
TOKENS = LETTERS.encode(TEXT)


def trained(steps=30, masked=True):
    gpt = GPT(LETTERS, context=9, width=18, blocks=2, heads=3, masked=masked)
    fit(gpt, passages(TOKENS, 9), Adam(gpt.parameters(), 0.01), steps, batch_size=8)
    return gpt


@pytest.fixture(scope="module", params=[True, False], ids=["masked", "peeking"])
def gpt(request):
    return trained(masked=request.param)


def plain_chances(gpt, tokens):
    return pytest.approx(softmax(gpt(tokens[-gpt.context :])[-1]).data.tolist(), rel=1e-4)


def test_it_learns_a_text_and_writes_it_past_the_context():
    gpt = trained(400)
    assert mean_loss(gpt, passages(TOKENS, 9, step=9)) < 0.3
    assert gpt.write("the cat", 60, temperature=0) == TEXT[7:67]


def test_chances_are_the_plain_models_wherever_the_passage_goes(gpt):
    branch = TOKENS[:3] + TOKENS[9:11]
    for tokens in TOKENS[:1], TOKENS[:6], branch, TOKENS[:9], TOKENS[:14], TOKENS[:2], TOKENS[5:8]:
        assert gpt.chances(tokens) == plain_chances(gpt, tokens)


def test_only_the_mask_keeps_later_tokens_from_mattering(gpt):
    first, second = (gpt([1, 2, last]).data.tolist()[0] for last in (3, 4))
    assert (first == second) == gpt.masked


def test_chances_follow_the_knobs():
    gpt = trained(1)
    gpt.chances(TOKENS[:4]), gpt.chances(TOKENS)
    trainer = Trainer(gpt, passages(TOKENS, 9), Adam(gpt.parameters(), 0.01), batch_size=4)
    trainer.run(5)
    reader = Reader(gpt)
    reader.chances(TOKENS[:4])
    reader.load(trainer.numbers())
    mid_training = [reader.chances(tokens) for tokens in (TOKENS[:5], TOKENS)]
    trainer.store()
    for tokens, chances in zip((TOKENS[:5], TOKENS), mid_training, strict=True):
        assert gpt.chances(tokens) == chances == plain_chances(gpt, tokens)


def test_a_block_of_ones_own_trains_and_writes():
    def running_mean(rows, mask, cache):
        return softmax(mask) @ rows

    gpt = GPT(LETTERS, context=9, width=8, heads=1)
    gpt.chances(TOKENS[:3])
    gpt.blocks[1].attention = running_mean
    losses = fit(gpt, passages(TOKENS, 9), Adam(gpt.parameters(), 0.01), 50, batch_size=8)
    assert losses[-1] < 0.7 * losses[0]
    for tokens in TOKENS[:3], TOKENS[:20]:
        assert gpt.chances(tokens) == plain_chances(gpt, tokens)


def test_a_model_that_has_written_can_be_copied_and_freed():
    gpt = trained(1)
    assert deepcopy(gpt).write("the", 12, seed=1) == gpt.write("the", 12, seed=1)
    gone = weakref.ref(gpt)
    del gpt
    gc.collect()
    assert gone() is None


def test_stages_are_the_plain_models_with_a_head_off(gpt):
    seen = {}

    def probe(stage, numbers):
        seen[stage] = numbers * [[[1]], [[1]], [[0]]] if stage == "0.mixes" else numbers
        return seen[stage]

    gpt(TOKENS[:5], probe)
    stages = Stages(gpt)
    found = stages(TOKENS[:5], off=[(0, 2)])
    for name in seen.keys() - {"0.mask", "1.mask"}:
        assert found[name].shape == seen[name].shape
        assert found[name].numbers == pytest.approx(seen[name].data.numbers, abs=1e-4)
    assert found["1.after network.chances"] == found["chances"]
    assert stages(TOKENS[:5])["chances"].tolist()[-1] == plain_chances(gpt, TOKENS[:5])


def test_a_probe_sees_each_stage_once_and_leaves_the_model_alone(gpt):
    seen = {}

    def probe(stage, numbers):
        assert stage not in seen
        seen[stage] = numbers
        return numbers

    before = gpt.named_parameters()
    assert gpt(TOKENS[:4], probe).data == gpt(TOKENS[:4]).data
    assert gpt.named_parameters() == before and len(seen) == 4 + 2 * 15
    for total, found in {
        "start": seen["embeddings"] + seen["places"],
        "0.shares": softmax(seen["0.matches"] + seen["0.mask"]),
        "0.mixes": seen["0.shares"] @ seen["0.values"],
        "1.before lookup": seen["0.after network"],
        "1.after lookup": seen["1.before lookup"] + seen["1.lookup"],
        "1.network": gpt.blocks[1].narrow(seen["1.neurons"]),
        "1.after network": seen["1.after lookup"] + seen["1.network"],
        "1.keys": gpt.blocks[1].attention.key(seen["1.levelled for lookup"]),
    }.items():
        assert seen[total].data == found.data, total


def test_threads_that_write_at_once_each_get_their_own_text():
    gpt = trained()

    def write(seed):
        prompt = TEXT[seed : seed + 2]
        mean_loss(gpt, passages(TOKENS[:12], 9))  # a trace in one thread must not disturb another
        return "".join((gpt.stream if seed % 2 else gpt.write)(prompt, 40, 1.5, seed))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write, range(16))) == list(map(write, range(16)))


def test_writing_stops_before_a_text():
    gpt = trained(400)
    assert gpt.write("the cat", 60, temperature=0, stop="the mat") == " sat on "
    assert gpt.write("the cat", 12, temperature=0, stop="the mat") == " sat on the "
    assert "".join(up_to("aab", "xaaabc")) == "xa"


def test_a_seed_repeats_the_writing(gpt):
    texts = [gpt.write("", 40, temperature=1.5, seed=seed) for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2]
    assert len(texts[0]) == 40


def test_temperature_and_top_p_load_the_die():
    chances = [0.1, 0.6, 0.3]
    assert adjusted(chances, 0) == adjusted(chances, 1e-9) == [0, 1, 0]
    assert adjusted(chances, 1, top_p=0.01) == [0, 1, 0]
    assert adjusted(chances, 0.5) == pytest.approx([1 / 46, 36 / 46, 9 / 46])
    assert adjusted(chances, 1, top_p=0.7) == pytest.approx([0, 2 / 3, 1 / 3])
    random = Random(0)
    rolls = Counter(roll(chances, random) for _ in range(3000))
    assert [rolls[token] / 3000 for token in range(3)] == pytest.approx(chances, abs=0.03)


def test_a_fresh_model_guesses_evenly_and_a_blank_one_draws_nothing():
    gpt = GPT(LETTERS, 9, 18, 2, 3)
    assert mean_loss(gpt, passages(TOKENS, 9)) == pytest.approx(math.log(len(LETTERS)), abs=0.1)
    assert count(gpt.parameters()) == count_knobs(len(LETTERS), 9, 18, 2)
    assert count_knobs(50257, 1024, 768, 12) == 124_439_808  # GPT-2's own count
    assert set(flat(GPT(LETTERS, blank=True).parameters())) == {0, 1}


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda gpt: GPT(LETTERS, width=10, heads=4), "10 cannot be shared equally among 4"),
        (lambda gpt: GPT(LETTERS, width=100_000), "limit is 200,000,000"),
        (lambda gpt: GPT(LETTERS, context=10**6), "at most 2,048"),
        (lambda gpt: GPT(LETTERS, blocks=0), "blocks.*at least 1"),
        (lambda gpt: gpt(TOKENS[:10]), "1 to 9 tokens, not 10"),
        (lambda gpt: gpt.chances([]), "at least one token"),
        (lambda gpt: gpt.chances([99]), "not 99"),
        (lambda gpt: gpt.write("zebra"), "z"),
        (lambda gpt: gpt.write("the", -1), "length"),
        (lambda gpt: gpt.write("the", temperature=-1), "temperature"),
        (lambda gpt: gpt.write("the", top_p=0), "top_p"),
        (lambda gpt: gpt([1], lambda stage, numbers: numbers * 1), "Change 0.lookup instead"),
        (lambda gpt: Stages(gpt, only=["nonsense"]), "no stage 'nonsense'"),
    ],
)
def test_a_mistake_is_named(gpt, mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake(gpt)
