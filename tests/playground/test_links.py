import json
import re

import pytest

from fogwalk.playground.figures.explanations import SECTIONS, why
from fogwalk.playground.settings.links import read_link, write_link
from fogwalk.playground.settings.parts import FEATURES
from fogwalk.playground.settings.schema import DEFAULTS, HIDEABLE, SETTINGS
from harness.playground import (
    BIRDS,
    FIXTURES,
    do,
    draw_everything,
    names,
    notice,
    open_page,
    said,
    train,
)

THEIRS = (
    "#activation=relu&regularization=L2&batchSize=7&dataset=spiral&regDataset=reg-gauss"
    "&learningRate=0.00001&regularizationRate=0.003&noise=35&networkShape=8,3&seed=0.41728"
    "&showTestData=true&discretize=false&percTrainData=70&x=true&y=false&xTimesY=true&cosX=false"
    "&sinY=true&collectStats=false&problem=classification&initZero=false&hideText=true"
    "&stepButton_hide=true&noise_hide=false"
)


def test_a_tensorflow_playground_link_is_read_whole_and_written_back():
    settings, notices = read_link(THEIRS)
    assert not notices
    assert settings.shape == (8, 3)
    assert (settings.rate, settings.batch_size, settings.y) == (1e-5, 7, False)
    assert "learningRate=0.00001" in write_link(settings)
    assert read_link(write_link(settings)) == (settings, [])


@pytest.mark.parametrize("link", ["networkShape=", "seed=a%26b%3D%20%C3%A9%23", "batchSize=all"])
def test_awkward_values_survive(link):
    assert write_link(read_link(link)[0]) == link


@pytest.mark.parametrize(
    ("link", "limit"),
    [
        ("networkShape=4,33", "32 neurons"),
        ("networkShape=" + "2," * 8 + "2", "8 layers"),
        ("points=10001", "10,000"),
        ("learningRate=nan", "0.00001 to 10"),
        ("batchSize=2.5", "whole"),
        ("activation=swish", "tanh"),
        ("columns=island,wingspan", "bill_length_mm"),
        ("discretize=1", "true or false"),
    ],
)
def test_a_bad_value_falls_back_and_names_its_key_and_limit(link, limit):
    settings, (message,) = read_link(link)
    assert settings == DEFAULTS
    assert link.split("=")[0] in message
    assert limit in message


RELEASED = json.loads((FIXTURES / "digits-of-release-1.json").read_text())


@pytest.mark.parametrize("link", RELEASED, ids=range(len(RELEASED)))
def test_a_link_gives_the_digits_that_version_0_1_0_gave(link):
    """Its first training loss, and its losses and accuracy after 50 epochs."""
    page, (*losses, accuracy) = open_page(link), RELEASED[link]
    first, last = page.lab.run.now, train(page, 50)
    assert [first.train_loss, last.train_loss, last.test_loss] == pytest.approx(losses, abs=1e-12)
    assert accuracy is None or last.measures["accuracy"] == accuracy


def test_a_link_says_what_it_cannot_bring():
    assert "at least one input" in notice(open_page("x=false&y=false"))
    assert "open the data file" in notice(open_page("dataset=table"))
    assert "draw your own points" in notice(open_page("dataset=drawn"))


def test_a_link_that_asks_for_a_file_never_hides_the_way_to_open_one():
    assert ".own" in said(open_page("dataset_hide=true"), "controls.switches")
    assert ".own" not in said(open_page("dataset=table&dataset_hide=true"), "controls.switches")


@pytest.mark.parametrize("name", [name for name in HIDEABLE if name[-1] not in "345678"])
def test_each_hide_key_hides_a_control(name):
    def controls(link):
        return len(re.findall("data-(?:action|commit)=", draw_everything(open_page(link))))

    assert controls(f"points=20&{name}_hide=true") < controls("points=20")


def test_hidden_data_cannot_be_changed_some_other_way():
    page = open_page("dataset=xor&dataset_hide=true")
    assert "controls.set:problem" not in draw_everything(page)
    do(page, "exchange.paste", BIRDS)
    assert (page.lab.settings.source, "has chosen the data" in notice(page)) == ("xor", True)


def test_a_question_is_plain_text_and_stays_as_the_reader_works():
    question = "question=Why%20%3Cb%3Ethis%3C%2Fb%3E%20%26%20not%20that%3F"
    page = open_page(f"{question}&dataset=xor")
    do(page, "controls.set:activation", "relu")
    assert page.host.link == f"dataset=xor&activation=relu&{question}"
    do(page, "exchange.paste", BIRDS)
    assert said(page, "controls.question") == "This link asks Why <b>this</b> & not that?"
    assert "<b>this" not in draw_everything(page)


def test_a_link_carries_the_choice_of_the_penguins_columns():
    page = open_page("dataset=penguins")
    before = train(page, 3)
    assert do(page, "table.choose_axis:1", "5") == before
    assert page.lab.run.plane.chart.up.label == "body_mass_g"
    do(page, "table.choose_target", "5")
    for column in "1267":
        do(page, f"table.use_column:{column}", False)
    link = "dataset=penguins&target=body_mass_g&columns=bill_depth_mm,species,flipper_length_mm"
    assert sorted(re.split("[=&,]", page.host.link)) == sorted(re.split("[=&,]", link))
    other = open_page(page.host.link)
    assert names(other) == ["species", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    assert (other.lab.data, train(other, 3)) == (page.lab.data, train(page, 3))
    do(page, "catalogue.pick", "circle")
    assert page.host.link == ""


def test_penguins_changed_in_any_other_way_become_the_readers_table():
    page = open_page("dataset=penguins")
    do(page, "table.use_row:1", False)
    assert (page.lab.settings.source, page.lab.data.size) == ("table", 332)
    assert "link does not carry" in notice(page)


def test_each_control_links_to_a_place_in_the_course(site_dir):
    page = open_page("points=20")
    shown = draw_everything(page)
    for key in {*re.findall(r"controls\.set:(\w+)", shown)} - {*FEATURES}:
        assert why(key) in shown
    do(page, "catalogue.pick", "penguins")
    train(page, 1)
    shown += draw_everything(page) + (site_dir / "playground.html").read_text("utf-8")
    links = set(re.findall(r'href="(\w+\.html#[\w-]+)"', shown))
    assert links >= set(SECTIONS)
    for file, _, anchor in (link.partition("#") for link in links):
        assert f' id="{anchor}"' in (site_dir / file).read_text("utf-8"), (file, anchor)


def test_every_key_is_documented():
    manual = (FIXTURES.parents[2] / "docs" / "playground.md").read_text("utf-8")
    assert not [key for key in SETTINGS if "_hide" not in key and f"`{key}`" not in manual]
