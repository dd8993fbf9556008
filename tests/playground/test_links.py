import pytest

from fogwalk.playground.links import read_link, write_link
from fogwalk.playground.settings import DEFAULTS, HIDEABLE, SETTINGS
from harness.playground import FIXTURES, draw_everything, notice, open_page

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
    assert settings["networkShape"] == (8, 3)
    assert (settings["learningRate"], settings["batchSize"], settings["y"]) == (1e-5, 7, False)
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
        ("discretize=1", "true or false"),
    ],
)
def test_a_bad_value_falls_back_and_names_its_key_and_limit(link, limit):
    settings, (message,) = read_link(link)
    assert settings == DEFAULTS
    assert link.split("=")[0] in message
    assert limit in message


def test_a_link_cannot_ask_for_no_inputs_or_for_a_table_that_is_not_here():
    assert "at least one input" in notice(open_page("x=false&y=false"))
    assert "open the data file" in notice(open_page("dataset=table"))


@pytest.mark.parametrize("name", [name for name in HIDEABLE if name[-1] not in "345678"])
def test_each_hide_key_hides_a_control(name):
    def controls(link):
        return draw_everything(open_page(link)).count('="controls.') + draw_everything(
            open_page(link)
        ).count('="diagram.')

    assert controls(f"{name}_hide=true") < controls("")


def test_every_key_is_documented():
    manual = (FIXTURES.parents[2] / "docs" / "playground.md").read_text("utf-8")
    assert not [key for key in SETTINGS if "_hide" not in key and f"`{key}`" not in manual]
