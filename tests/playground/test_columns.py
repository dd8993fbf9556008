"""Using a table: correcting a guess, and what the page says about many columns."""

import re
from random import Random
from statistics import fmean, pstdev

import pytest

from fogwalk.playground.learning.importance import harm_by_column
from harness.playground import BIRDS, do, names, notice, open_page, opened, reloaded, said, train


def voyage():
    """Made up. Survival goes by deck and sex, and by nothing else."""
    random, lines = Random(0), ["Ticket no,Survived,fare,age,deck,sex"]
    for n in range(200):
        deck, sex = random.choice("ABC"), random.choice("fm")
        survived = int(sex == "f" and deck != "C")
        lines.append(
            f"{n},{survived},{random.uniform(5, 90):.2f},{random.randrange(80)},{deck},{sex}"
        )
    return "\n".join(lines)


@pytest.fixture(scope="module")
def trained():
    page = opened(voyage(), "speed=max")
    train(page, 200)
    return page


def test_every_column_is_used_and_words_are_categories(trained):
    inputs = ["fare", "age", "deck: A", "deck: B", "deck: C", "sex: m"]
    assert trained.lab.run.task.input_names == inputs
    assert (said(trained, "counts.inputs"), said(trained, "readouts.accuracy")) == ("4", "100.0")


def test_the_commonest_answer_is_learned_from_training_rows_and_scored_on_the_others(trained):
    task = trained.lab.run.task
    held = [task.data.target.values[row] for row in task.order[100:]]
    assert said(trained, "counts.baseline") == f"{held.count(0)}.0"
    assert said(trained, "readouts.train_accuracy") == "100.0"


def test_regression_is_set_beside_always_guessing_the_mean():
    page = open_page("dataset=penguins&target=body_mass_g")
    task = page.lab.run.task
    masses = [task.data.target.values[row] for row in task.order]
    mean = fmean(masses[: task.learned])
    miss = fmean((mass - mean) ** 2 for mass in masses[task.learned :]) ** 0.5
    assert said(page, "counts.baseline_miss") == f"{miss:.0f}"
    train(page, 100)
    assert float(said(page, "readouts.miss")) < miss / 2


def test_the_columns_that_matter_are_found(trained):
    fare, age, deck, sex = harm_by_column(trained.lab.run).values()
    assert sex > deck > 10 * max(fare, age)
    assert re.match(r"sex[\d.]+deck", said(trained, "results.importance"))


def test_a_slice_says_that_it_is_one_and_how_the_other_columns_are_held(trained):
    assert re.search("one slice.*deck = [ABC], sex = [fm]", said(trained, "points.slice"))
    assert not said(opened(BIRDS), "points.slice")


def test_scaling_comes_from_the_training_rows_alone(trained):
    task = trained.lab.run.task
    fares = [inputs[0] for inputs, _ in task.points]
    assert (fmean(fares[:100]), pstdev(fares[:100])) == pytest.approx((0, 1), abs=1e-6)
    assert abs(fmean(fares)) > 0.001


def test_a_typed_point_far_outside_the_data_gets_a_warning():
    page = opened(BIRDS)
    do(page, "results.ask:1", "4000")
    assert "far outside" not in said(page, "results.probe")
    do(page, "results.ask:1", "4")
    assert "4 is far outside the data" in said(page, "results.probe")


@pytest.mark.parametrize(
    ("axis", "typed", "meant"), [(1, "4,250", 4250), (1, "4.250,5", 4250.5), (0, "1,250", 1.25)]
)
def test_a_typed_comma_is_read_to_suit_the_column(axis, typed, meant):
    page = opened(BIRDS)
    do(page, f"results.ask:{axis}", typed)
    assert f'value="{meant} ' in page.figures["results"].probe()


def test_the_axes_change_the_picture_and_not_the_run():
    page = opened(voyage())
    before = train(page, 3)
    assert do(page, "table.choose_axis:0", "4") is before
    assert [scale.label for scale in page.lab.run.plane.chart] == ["deck", "age"]
    do(page, "table.choose_axis:0", "3")
    assert [scale.label for scale in page.lab.run.plane.chart] == ["age", "deck"]
    assert train(page, 2) == train(opened(voyage()), 5)


def test_one_column_is_enough():
    page = opened("hours,mark\n" + "".join(f"{n * 7 % 20},{n * 7 % 20 * 3.5}\n" for n in range(30)))
    assert train(page, 300).test_loss < 0.01
    do(page, "table.use_column:0", False)
    assert "at least one input" in notice(page)


def test_a_row_can_be_let_in_or_left_out():
    page = opened(BIRDS)
    assert "Row 9 has no “Mass (g)”" in said(page, "table.panel")
    do(page, "table.use_row:8")
    assert (said(page, "counts.rows"), said(page, "counts.left_out")) == ("88", "2")
    assert "median" in said(page, "table.panel")
    do(page, "table.use_row:1", False)
    assert "Row 2 was left out by you" in said(reloaded(page), "table.panel")


def test_the_header_the_encoding_and_the_separator_can_be_corrected():
    page = opened("1,5,20\n3,4,30.5\n2,7,50\n9,1,70\n")
    do(page, "table.choose_header", "0")
    assert (names(page), page.lab.data.size) == (["1", "5", "20"], 3)
    page = reloaded(opened(BIRDS.replace("ä", "ř").encode("cp1250")))
    do(page, "table.choose_encoding", "cp1252")
    assert names(page)[0] == "Schnabellønge (dm)"
    do(page, "table.choose_encoding", "cp1250")
    assert names(page)[0] == "Schnabellřnge (dm)"
    do(page, "table.choose_separator", ";")
    assert "1 column" in notice(page)
    assert page.lab.data.size == 87


def test_a_columns_kind_can_be_corrected():
    page = opened(
        "code,place,y\n"
        + "".join(f"{n % 3 * 5},{['NA', 'Asia'][n % 2]},{n}.5\n" for n in range(20))
    )
    do(page, "table.choose_kind:0", "words")
    do(page, "table.choose_kind:1", "exact")
    do(page, "table.use_column:1", True)
    assert page.lab.run.task.input_names == ["code: 0", "code: 5", "code: 10", "place: NA"]
    assert page.lab.data.size == 20


def test_an_ambiguous_number_is_pointed_out_and_can_be_settled():
    page = opened("a\tb\tc\n1,234\t5\tyes\n2,500\t6\tno\n")
    assert "“1,234” is ambiguous" in said(page, "table.panel")
    assert page.lab.data.row(0)[0] == 1234
    do(page, "table.choose_decimal_mark", ",")
    assert page.lab.data.row(0)[0] == 1.234


@pytest.mark.parametrize("link", ["", "problem=regression"])
def test_a_chosen_problem_type_stays_when_the_columns_change(link):
    page = opened(voyage(), link)
    if not link:
        do(page, "controls.set:problem", "regression")
    do(page, "table.use_column:2", False)
    do(page, "table.choose_target", "4")
    assert page.lab.settings.problem == "classification"  # words leave no choice
    page = reloaded(page)
    do(page, "table.choose_target", "1")
    assert (page.lab.settings.problem, page.lab.data.classes) == ("regression", ())


@pytest.mark.parametrize(
    "call", [("catalogue.pick", "reg-plane"), ("controls.set:problem", "regression")]
)
@pytest.mark.parametrize("later", [lambda page: page, reloaded], ids=["at once", "after a reload"])
def test_having_looked_at_the_plane_makes_no_table_a_regression(call, later):
    page = open_page()
    do(page, *call)
    page = later(page)
    assert page.lab.settings.source == "reg-plane"
    do(page, "exchange.paste", voyage())
    assert page.lab.data.classes == ("0", "1")


def test_a_wide_table_widens_the_default_network_but_never_a_chosen_one():
    assert opened(voyage(), "networkShape=3").lab.settings.shape == (3,)
    assert opened(voyage(), "numHiddenLayers_hide=true").lab.settings.shape == (4, 2)
    page = opened(voyage())
    assert page.lab.settings.shape == (8,)
    assert do(page, "catalogue.pick", "circle") == open_page().lab.run.now


def test_long_names_can_be_told_apart_everywhere():
    start = "How many hours did you sleep, to the nearest half hour, on the night of"
    table = BIRDS.replace("Schnabellänge (dm)", f'"{start} Friday?"').replace(
        "Mass (g)", f'"{start} Sunday?"'
    )
    page = opened(
        table.replace("Gentoo", "I am most definitely a person of the early morning").replace(
            "Chinstrap", "I am most definitely a person of the late evening"
        )
    )
    train(page, 1)
    for view in (
        "table.panel",
        "points.axes",
        "diagram.nodes",
        "results.probe",
        "results.importance",
    ):
        assert "Friday" in said(page, view) and "Sunday" in said(page, view), view
    for view in "points.legend", "results.confusion":
        assert "early" in said(page, view) and "late" in said(page, view), view
