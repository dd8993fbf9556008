import re

import pytest

from harness.playground import (
    BIRDS,
    as_workbook,
    do,
    draw_everything,
    in_german,
    notice,
    open_page,
    train,
)

HEADER, BODY = BIRDS.split("\n", 1)
RESAVED = {
    "German, Windows": in_german(BIRDS).encode("cp1252"),
    "German, with thousands": re.sub(r";(\d)(\d{3}),", r";\1.\2,", in_german(BIRDS)).encode(),
    "German, with a hint": f"sep=;\n{in_german(BIRDS)}".encode("utf-8-sig"),
    "UTF-16 with tabs": BIRDS.replace(",", "\t").encode("utf-16"),
    "UTF-16, no mark": BIRDS.encode("utf-16-le"),
    "xlsx": as_workbook(BIRDS),
    "old Mac lines": BIRDS.replace("\n", "\r").encode(),
    "quoted and spaced": re.sub(r"[^,\n]+", r' "\g<0> "', BIRDS).encode(),
    "quoted thousands": re.sub(r",(\d)(\d{3}\.\d),", r',"\1,\2",', BIRDS).encode(),
    "title, blanks, total": f"Birds, 2024\n,,\n{HEADER}\n\n{BODY},,\nTotal,1,\nFrom: me".encode(),
    "header repeated": BIRDS.replace("Gentoo\n", f"Gentoo\n{HEADER}\n", 1).encode(),
    "mixed case": BIRDS.replace("Gentoo", "GENTOO", 3).encode(),
    "combining accent": BIRDS.replace("é", "e\u0301", 3).encode(),
    "trailing separators": BIRDS.replace("\n", ",\n").encode(),
    "units on their own line": f"Schnabellänge,Mass,Species\n(dm),(g),\n{BODY}".encode(),
}


def opened(content):
    page = open_page()
    do(page, "table.open_file", "data", content.encode() if isinstance(content, str) else content)
    return page


def test_a_table_trains_well_by_default_in_its_own_units():
    page = opened(BIRDS)
    assert page.lab.data.names == ("Schnabellänge (dm)", "Mass (g)", "Species")
    assert page.lab.data.classes == ("Adélie", "Chinstrap", "Gentoo")
    assert page.lab.run.task.chart.holds(0.45, 5000)
    assert "87 rows in use, and 3 left out" in draw_everything(page)
    assert train(page, 200).accuracy > 0.95


@pytest.mark.parametrize("way", RESAVED)
def test_however_it_was_saved_it_reads_the_same(way):
    assert opened(RESAVED[way]).lab.data == opened(BIRDS).lab.data


def test_a_header_is_optional():
    data = opened(BODY).lab.data
    assert data.rows == opened(BIRDS).lab.data.rows
    assert data.names == ("column 1", "column 2", "column 3")


@pytest.mark.parametrize("cell", ["#DIV/0!", "about 0.4", "inf"])
def test_an_unreadable_cell_in_the_first_row_is_named_and_not_taken_for_a_header(cell):
    page = opened(f"{HEADER}\n{cell},3800,Gentoo\n{BODY}")
    assert page.lab.data == opened(BIRDS).lab.data
    assert cell in draw_everything(page)


def test_years_can_be_column_names_and_row_numbers_are_not_inputs():
    rows = "".join(f"{n},{n * n % 17},{n / 4},{n * 3.5}\n" for n in range(1, 20))
    page = opened(f"id,2020,2021,price\n{rows}")
    assert page.lab.data.names == ("2020", "2021", "price")
    assert (len(page.lab.data.rows), page.lab.settings["problem"]) == (19, "regression")


BOOKKEEPING = {
    "when": lambda n: 45_000 + n * 37 % 365,
    "day": lambda n: f"2024-01-{n % 28 + 1:02}",
    "Sample no": lambda n: n * 7919 % 100_003,
    "BirdId": lambda n: n * 7919 % 100_003,
    "ring": lambda n: 1001 + n + n // 5,
}


@pytest.mark.parametrize("form", ["{extra},{line}", "{line},{extra}"])
@pytest.mark.parametrize("name", BOOKKEEPING)
def test_a_date_or_an_id_does_not_change_the_columns_chosen(name, form):
    extras = [name, *map(BOOKKEEPING[name], range(90))]
    lines = zip(extras, BIRDS.splitlines(), strict=True)
    text = "\n".join(form.format(extra=extra, line=line) for extra, line in lines)
    assert opened(text).lab.data == opened(BIRDS).lab.data


def test_a_column_named_as_the_label_is_the_target_wherever_it_stands():
    rows = "".join(f"{n % 3},{n * n % 17},{n / 4},{n * 3.5}\n" for n in range(20))
    assert opened(f"Class,a,b,c\n{rows}").lab.data.names == ("a", "b", "Class")


def test_runs_never_push_out_a_table_that_was_replaced():
    page = opened(BIRDS)
    birds = page.lab.data
    train(page, 1)
    do(page, "table.paste", "a,b,c\n1,5,yes\n2,6,no\n")
    for _ in range(6):
        train(page, 1)
        do(page, "controls.reset")
    do(page, "runs.bring_back", "0")
    assert page.lab.data == birds


@pytest.mark.parametrize(
    ("axis", "typed", "meant"), [(1, "4,250", 4250), (1, "4.250,5", 4250.5), (0, "1,250", 1.25)]
)
def test_a_typed_comma_is_read_to_suit_the_axis(axis, typed, meant):
    page = opened(BIRDS)
    do(page, f"results.ask:{axis}", typed)
    assert f'value="{meant}"' in page.figures["results"].probe()


def test_an_ambiguous_number_is_pointed_out_and_can_be_settled():
    page = opened("a\tb\tc\n1,234\t5\tyes\n2,500\t6\tno\n")
    assert "“1,234” is ambiguous" in draw_everything(page)
    assert page.lab.data.rows[0][0] == 1234
    do(page, "table.set_decimal_mark", ",")
    assert page.lab.data.rows[0][0] == 1.234


def test_picking_a_column_that_is_in_use_swaps_the_two():
    page = opened(BIRDS)
    do(page, "table.choose:across", "1")
    assert page.lab.data.names == ("Mass (g)", "Schnabellänge (dm)", "Species")


REFUSED = {
    "10 MB": b"1,2,3\n" * 2_000_000,
    "10,000 rows": b"1,2,a\n" * 10_001,
    "7 classes, and the limit is 6": "".join(f"{n}.5,2.{n},c{n % 7}\n" for n in range(30)).encode(),
    "only one class": b"1.5,2,a\n3,4,a\n",
    "no rows of data": b"",
    "no row with two numbers": b"a\n1\n2\n",
    "two columns of numbers": b"1,2\n3,4\n",
    "more cells": b"a,b,c\n1,2,x\n1,5,2,y\n3,4,y\n",
    "damaged": as_workbook(BIRDS)[:900],
    "old or locked": b"\xd0\xcf\x11\xe0 and so on",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refused_file_says_why_and_leaves_the_run(reason):
    page = opened(BIRDS)
    before, table = train(page, 3), page.lab.table
    assert do(page, "table.open_file", "bad", REFUSED[reason]) is before
    assert page.lab.table is table
    assert reason in notice(page)


def test_the_largest_table_is_accepted():
    rows = "".join(f"{n % 97}.5,{n % 89},{'ab'[n % 2]}\n" for n in range(10_000))
    assert len(opened(f"x,y,z\n{rows}").lab.data.rows) == 10_000


def test_names_stay_text():
    page = opened(BIRDS.replace("Gentoo", "<img src=x>").replace("Mass", "</style><img>"))
    assert "<img" not in draw_everything(page)
