"""Part 6 with a model loaded: a small random one, whose words mean nothing."""

import json
import math
import re

import pytest

from fogwalk.language import folders, patches
from fogwalk.lessons.real.figures.parts import said
from harness.llamas import CONFIG, random_tensors
from harness.real import InlineWorker, Visit, small_llama


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return small_llama(tmp_path_factory.mktemp("small"))


@pytest.fixture
def visit(folder):
    visit = Visit(InlineWorker(folder))
    visit.do("loader.load")
    assert visit.model.is_ready, visit.loader.alert()
    return visit


def send(visit, message, reports=6):
    visit.type("chat/message", message)
    visit.act("chat.send")
    visit.worker.work(reports)
    visit.act("chat.stop")


def test_a_chat_is_the_librarys_reply_and_stays_text(visit):
    send(visit, "<b>Hi</b><|im_end|>")
    llama, asked = visit.worker.server.lab.llama, [said("user", "<b>Hi</b><|im_end|>")]
    assert visit.chat.all_turns == [*asked, said("assistant", llama.reply(asked, 5))]
    assert visit.readout("written", visit.chat.readouts()) == 5 and not visit.worker.jobs
    assert "<b>Hi" not in visit.chat.earlier() + visit.chat.hidden()
    assert visit.chat.hidden().count("<b>&lt;|im_end|></b>") == 2  # the template's own
    assert visit.text("chat.source") == "Live and stopped early."


def test_the_count_of_knobs_includes_the_rounded_ones(visit):
    assert visit.model.about["knobs"] == sum(x.size for x in random_tensors(CONFIG).values())


def test_a_chat_outlives_a_reload_and_new_chat(visit):
    send(visit, "Hello")
    turns = visit.chat.all_turns
    visit = visit.reloaded()
    assert visit.chat.all_turns == turns
    visit.act("chat.new")
    assert not visit.chat.all_turns and not visit.chat.reply()
    [card] = visit.page.host.work.cards()
    visit.act("my_work.bring_back", card.id)
    assert visit.chat.all_turns == turns


def test_a_reply_in_progress_outlives_a_double_click_another_tab_and_leaving(visit):
    visit.type("chat/message", "Hello")
    visit.act("chat.send")
    visit.act("chat.send")
    visit.worker.work(4)
    visit.store.put("chat", json.dumps({"version": 1, "turns": [said("user", "Other")]}))
    visit.page.hear("chat")
    assert visit.chat.is_busy and not visit.chat.alert() and len(visit.chat.all_turns) == 2
    visit.page.save()
    assert Visit(store=visit.store).chat.turns == visit.chat.all_turns
    visit.worker.work(1)
    visit.page.leave()
    assert Visit(store=visit.store).chat.turns == visit.chat.all_turns


def test_no_button_changes_its_job_under_a_double_click(visit):
    def actions(markup):
        return re.findall(r'data-action="(.*?)"', markup)

    for figure, verb in (visit.map, "map.run"), (visit.tune, "tune.tune"):
        before = actions(figure.controls())
        visit.act(verb)
        assert figure.is_busy and actions(figure.controls()) == before
    visit.loader.stored = "whole"
    before = actions(visit.loader.buttons())
    visit.model.state = "off"
    assert actions(visit.loader.buttons()) == before


def test_tuning_that_was_stopped_gives_its_memory_back(visit):
    server, sizes, held = visit.worker.server, [], []
    for _ in range(3):
        held.append(
            server.answer(0, json.dumps(["tune", [[said("user", "a"), said("assistant", "b")]]]))
        )
        next(filter(None, held[-1]))
        sizes.append(server.lab.llama.embeddings.data.memory.size)
    assert sizes[2] == sizes[0]


def test_tuning_and_the_kv_cache_take_turns_with_one_memory(visit):
    send(visit, "Hi")
    visit.type("tune/0", "Hi\nArr")
    visit.act("tune.tune")
    visit.worker.work(1)
    memory = visit.worker.server.lab.llama.embeddings.data.memory
    while_tuning = memory.size
    visit.worker.work(21)
    visit.act("tune.stop")
    send(visit, "Hi")
    assert memory.size == while_tuning


def test_a_message_too_long_for_the_context_goes_back_in_its_box(visit):
    visit.type("chat/message", long := "q7" * 3000)
    visit.do("chat.send")
    assert "token" in visit.chat.alert() and not visit.chat.turns
    assert visit.store.text("chat/message") == long


def test_a_crash_keeps_what_was_written(visit):
    visit.type("chat/message", "Hello")
    visit.act("chat.send")
    visit.worker.work(4)
    visit.worker.hear(json.dumps(["failed", "no memory"]))
    assert "refused the memory" in visit.loader.alert() and not visit.chat.is_busy
    assert len(visit.reloaded().chat.turns) == 2


def test_every_instrument_takes_the_readers_words(visit):
    words = {
        "shots": ["a: b", "c:"],
        "map": ["fog - ox"],
        "heads": ["ox up"],
        "journey": ["a fog"],
        "swap": ["a 1 b", "a 2 b"],
        "prejudice": ["He", "She"],
    }
    for name, texts in words.items():
        for box, text in enumerate(texts):
            visit.type(f"{name}/{box}", text)
        visit.do(f"{name}.run")
        assert visit.text(f"{name}.source").strip() == "Live on your device.", name
    before = visit.heads.answers[1].items
    visit.do("heads.switch_copiers", "12")
    assert visit.heads.answers[1].items != before
    visit.assert_presentable()


def test_the_instruments_agree_with_the_model(visit):
    lab = visit.worker.server.lab
    llama, encode = lab.llama, lab.tokenizer.encode
    tokens = lab.twice("ox up")
    wanted = [-math.log(llama.chances(tokens[:n])[tokens[n]]) for n in range(1, len(tokens))]
    assert next(lab.surprises("ox up", [])) == pytest.approx(wanted, abs=0.02)
    _, at_the_start, *_, at_the_end = lab.swap("a 1 b", "a 2 b")
    lent = max(llama.chances(encode("a 2 b")))
    assert [at_the_start[0], at_the_end[1]] == pytest.approx([lent, lent], abs=0.002)
    whole, last, *_ = lab.journey("a fog")
    for heads, shares in zip(last["lookups"], whole["shares"], strict=True):
        for (matches, (product, *_)), rows in zip(heads, shares, strict=True):
            powers = [math.exp(match) for match in matches]
            assert [100 * x / sum(powers) for x in powers] == pytest.approx(rows[-1], abs=1)
            assert product / llama.head_size**0.5 == pytest.approx(max(matches), abs=0.01)
    scores = llama(encode("a fog")).tolist()[-1]
    assert last["score"][0] == pytest.approx(max(scores), abs=0.02)
    [[*cut]], *_ = lab.nearest("fog")
    assert "".join(cut) == " fog"


@pytest.mark.parametrize(
    ("name", "texts", "words"),
    [
        ("swap", ["a b", "a b"], "differ in just one token"),
        ("journey", ["7" * 40], "That makes 40 tokens"),
        ("journey", [" "], "Type something"),
        ("map", ["ox - ox"], "points nowhere"),
        ("heads", [""], "Type something"),
    ],
)
def test_words_that_a_figure_cannot_take_get_a_reason(visit, name, texts, words):
    for box, text in enumerate(texts):
        visit.type(f"{name}/{box}", text)
    visit.do(f"{name}.run")
    assert words in visit.page.figures[name].alert()
    visit.assert_presentable()


def test_a_patch_is_tuned_kept_switched_and_saved(visit):
    lab = visit.worker.server.lab
    visit.type("tune/0", "Hi\n" + "7" * 99)
    visit.do("tune.tune")
    assert "shorten them" in visit.tune.alert()
    visit.type("tune/0", "Hi\nArr")
    visit.act("tune.tune")
    visit.worker.work(2)
    visit.do("tune.stop")
    assert not visit.tune.card and not patches.worn_by(lab.llama)

    visit.do("tune.tune")
    losses, (plain, patched) = visit.tune.tuning.items, visit.tune.answers
    assert len(losses) == 20 and losses[-1] < losses[0] and plain.items != patched.items
    visit.act("tune.tune")
    visit.act("tune.run")
    visit.worker.work(3)
    assert len(visit.tune.tuning.items) > 0 and visit.tune.is_busy
    visit.do("tune.stop")
    assert visit.tune.tuning.items == losses  # of the patch that is still in use
    visit.do("tune.switch", True)
    visit = visit.reloaded()
    visit.do("loader.load")
    lab = visit.worker.server.lab
    for is_on in True, False:
        visit.do("tune.switch", is_on)
        send(visit, "Hi")
        assert bool(patches.worn_by(lab.llama)) == is_on
    visit.act("tune.download")
    saved = folders.unzipped(visit.page.host.downloads["my-patch.zip"])
    assert patches.from_files(saved, lab.llama).keys() == lab.patch.keys()


def test_a_folder_with_no_model_is_refused_by_name(tmp_path):
    visit = Visit(InlineWorker(tmp_path))
    visit.do("loader.load")
    assert "config.json" in visit.loader.alert() and visit.model.state == "off"
