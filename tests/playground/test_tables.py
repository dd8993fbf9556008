"""Reading a table: what is guessed, and what is refused."""

import re
from io import BytesIO
from struct import pack
from zipfile import ZipFile

import pytest

from harness.playground import (
    BIRDS,
    FIXTURES,
    as_workbook,
    do,
    draw_everything,
    in_german,
    names,
    notice,
    open_file,
    opened,
    said,
    train,
    workbook,
)

HEADER, BODY = BIRDS.split("\n", 1)
RESAVED = {
    "German, Windows": in_german(BIRDS).encode("cp1252"),
    "German, with thousands": re.sub(r";(\d)(\d{3}),", r";\1.\2,", in_german(BIRDS)).encode(),
    "German, with a hint": f"sep=;\n{in_german(BIRDS)}".encode("utf-8-sig"),
    "UTF-16 with tabs": BIRDS.replace(",", "\t").encode("utf-16"),
    "UTF-16, no mark": BIRDS.encode("utf-16-le"),
    "xlsx": as_workbook(BIRDS),
    "xls": (FIXTURES / "birds.xls").read_bytes(),
    "ods": (FIXTURES / "birds.ods").read_bytes(),
    "old Mac lines": BIRDS.replace("\n", "\r").encode(),
    "quoted and spaced": re.sub(r"[^,\n]+", r' "\g<0> "', BIRDS).encode(),
    "quoted thousands": re.sub(r",(\d)(\d{3}\.\d),", r',"\1,\2",', BIRDS).encode(),
    "title, blanks, total": f"Birds, 2024\n,,\n{HEADER}\n\n{BODY},,\nTotal,1,\nFrom: me".encode(),
    "header repeated": BIRDS.replace("Gentoo\n", f"Gentoo\n{HEADER}\n", 1).encode(),
    "mixed case": BIRDS.replace("Gentoo", "GENTOO", 3).encode(),
    "combining accent": BIRDS.replace("é", "e\u0301", 3).encode(),
    "trailing separators": BIRDS.replace("\n", ",\n").encode(),
    "units in the cells": re.sub(r"(\d{4}\.\d),", r"\1 g,", BIRDS).encode(),
    "the heading's unit in a few cells": re.sub(r"(\d{4}\.\d),", r"\1g,", BIRDS, count=20).encode(),
    "full-width letters": BIRDS.replace("Gentoo", "Ｇｅｎｔｏｏ", 2).encode(),
    "units on their own line": f"{HEADER}\ndm,g,\n{BODY}".encode(),
}


def rows(*classes, count=12):
    return [[n * 7 % 11 + 0.5, n * 5 % 13 + 0.25, classes[n % len(classes)]] for n in range(count)]


def text(*lines, separator=","):
    return "\n".join(separator.join(map(str, line)) for line in lines)


def left_out(page):
    return list(page.lab.bench.plan.table.account().left_out.values())


NAMES, AB, PRICES = ["length", "width", "kind"], rows("a", "b"), rows(1.5, 2.25, 7.75, 3.5, 9.1)
SUMS = [sum(column) for column in zip(*PRICES, strict=True)]
NOTED = [[*NAMES, "note"], *([*row, "ok"] for row in AB)]


def test_a_table_trains_well_by_default_in_its_own_units():
    page = opened(BIRDS)
    assert names(page) == ["Schnabellänge (dm)", "Mass (g)", "Species"]
    assert page.lab.data.classes == ("Adélie", "Chinstrap", "Gentoo")
    assert page.lab.run.plane.chart.holds(0.45, 5000)
    assert "87 rows in use, and 3 left out" in draw_everything(page)
    assert train(page, 200).measures["accuracy"] > 0.95


@pytest.mark.parametrize("way", RESAVED)
def test_however_it_was_saved_it_reads_the_same_and_every_row_is_accounted_for(way):
    page = opened(RESAVED[way])
    assert page.lab.data == opened(BIRDS).lab.data
    assert 1 + 87 + len(left_out(page)) == len(page.lab.bench.plan.table.sheet.lines)


# Each holds twelve rows under NAMES, and this many that are not data.
TWELVE = {
    "a stray quote": (text(*NOTED).replace("ok", '"big one', 1), 0),
    "ditto marks": (text(*NOTED, separator="\t").replace("ok", '"').replace('"', "ok", 1), 0),
    "a cell of two lines": (text(*NOTED).replace("ok", '"two\nlines"', 1), 0),
    "a sum with no label": (workbook([NAMES, *PRICES, SUMS]), 1),
    "summaries": (
        text(
            ["id", *NAMES],
            *([f"n{n}", *row] for n, row in enumerate(PRICES)),
            *([word, 5, 6, 7] for word in ("Total", "Average", "Max")),
        ),
        3,
    ),
    "units": (text(NAMES, ["cm", "cm", "kg"], *PRICES), 1),
    "a merged header": (
        workbook(
            [["Size", None, "kind"], NAMES[:2], *AB],
            lambda sheet: [sheet.merge_cells(cells) for cells in ("A1:B1", "C1:C2")],
        ),
        1,
    ),
    "NumPy's header": (text(["#", *NAMES], *rows(0, 1), separator=" "), 0),
    "pandas' filtered index": (text(["", *NAMES], *([n * n, *row] for n, row in enumerate(AB))), 0),
    "R's row names": (text(NAMES, *([f"r{n}", *row] for n, row in enumerate(AB))), 0),
    "a far cell that only has a format": (
        workbook([NAMES, *AB], lambda sheet: setattr(sheet["XFD9000"], "number_format", "0%")),
        0,
    ),
}


@pytest.mark.parametrize("kind", TWELVE)
def test_what_is_not_data_is_counted_and_the_names_are_on_their_columns(kind):
    content, others = TWELVE[kind]
    page = opened(content)
    assert (names(page), page.lab.data.size, len(left_out(page))) == (NAMES, 12, others)
    assert page.lab.data.row(1)[:2] == (7.5, 5.25)


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        ("AA Aa aa", "AA Aa aa"),
        ("Yes No yes no Yes No", "No Yes"),
        ("+ -", "+ -"),
        ("NA EU APAC", "APAC EU NA"),
        ("Good Poor Average", "Average Good Poor"),
    ],
)
def test_no_class_is_lost(written, classes):
    for order in slice(None), slice(None, None, -1):  # with the class last, and first
        lines = [["length", "width", "rating"], *rows(*written.split())]
        data = opened(text(*(line[order] for line in lines))).lab.data
        assert (data.size, data.classes) == (12, tuple(classes.split()))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp949", "키 몸무게 성별 남 여"),
        ("cp932", "長さ 幅 種類 ポスト 表示"),
        ("cp1250", "délka šířka třída muž žena"),
        ("cp1251", "длина ширина вид кошка собака"),
    ],
)
def test_text_in_a_code_page(encoding, words):
    words = words.split()
    page = opened(text(words[:3], *rows(*words[3:], count=40)).encode(encoding))
    assert [*names(page), *page.lab.data.classes] == words
    assert "Its encoding was read as" in said(page, "table.panel")


def test_a_header_is_optional_and_may_be_numbers():
    page = opened(BODY)
    assert page.lab.data.rows() == opened(BIRDS).lab.data.rows()
    assert names(page) == ["column 1", "column 2", "column 3"]
    assert opened(text([0, 1, 2], *PRICES)).lab.data.size == 12
    page = opened(text(["id", 2020, 2021, "price"], *([n, *row] for n, row in enumerate(PRICES))))
    assert (names(page), page.lab.settings.problem) == (["2020", "2021", "price"], "regression")


def test_spaces_and_tabs_may_mix_round_quoted_names():
    page = opened("\n".join(f'{x}   {y}\t"{kind} car"' for x, y, kind in AB))
    assert (page.lab.data.size, page.lab.data.classes) == (12, ("a car", "b car"))


@pytest.mark.parametrize("cell", ["#DIV/0!", "about 0.4", "inf"])
def test_an_unreadable_cell_in_the_first_row_is_named_and_not_taken_for_a_header(cell):
    page = opened(f"{HEADER}\n{cell},3800,Gentoo\n{BODY}")
    assert page.lab.data == opened(BIRDS).lab.data
    assert cell in left_out(page)[0]


def test_another_unit_is_not_mistaken_for_the_usual_one_and_a_minus_may_follow():
    lines = [[f"{x} {'kg' if n else 'lb'}", f"{y}-", kind] for n, (x, y, kind) in enumerate(AB)]
    page = opened(text(NAMES, *lines))
    assert page.lab.data.row(0) == (7.5, -5.25, 1)
    assert left_out(page) == ["has “0.5 lb” for “length”, which is not a number"]


@pytest.mark.parametrize(("spell", "shown"), [("{}%", "80%"), ("0.{}", "0.8")])
def test_a_typed_percentage_is_in_its_columns_own_terms(spell, shown):
    page = opened(text(NAMES, *([spell.format(n), *row[1:]] for n, row in enumerate(AB, 71))))
    do(page, "results.ask:0", "80%")
    assert f'value="{shown}"' in page.figures["results"].probe()


BOOKKEEPING = {
    "when": lambda n: 45_000 + n * 37 % 365,
    "day": lambda n: f"2024-01-{n % 28 + 1:02}",
    "Sample no": lambda n: n * 7919 % 100_003,
    "BirdId": lambda n: n * 7919 % 100_003,
    "ring": lambda n: 1001 + n + n // 5,
    "age": lambda n: n * 7 % 10 if n % 3 else "",  # it would cost a third of the rows
}


@pytest.mark.parametrize("form", ["{extra},{line}", "{line},{extra}"])
@pytest.mark.parametrize("name", BOOKKEEPING)
def test_a_date_an_id_or_a_costly_column_starts_unticked(name, form):
    extras = [name, *map(BOOKKEEPING[name], range(90))]
    lines = zip(extras, BIRDS.splitlines(), strict=True)
    page = opened("\n".join(form.format(extra=extra, line=line) for extra, line in lines))
    assert page.lab.data == opened(BIRDS).lab.data
    assert f"{name}unused: " in said(page, "table.panel")


@pytest.mark.parametrize(
    ("table", "target"),
    [
        ("area,rooms,price\n50,1,110\n62,2,150\n71,2,165\n90,3,210\n95,3,220", "price"),
        ("age,zone,cost\n20,east,110\n35,west,150\n41,east,165\n50,west,190", "cost"),
        (text(["Class", "a", "b"], *(row[::-1] for row in rows(1, 2, 3))), "Class"),
        (text(*NOTED), "kind"),
    ],
)
def test_the_target_is_the_last_column_unless_a_name_says_otherwise(table, target):
    assert names(opened(table))[-1] == target


def zipped_with_rows(count):
    """Quicker to make than a real workbook of that many."""
    small, file = ZipFile(BytesIO(workbook([[1, 2]]))), BytesIO()
    with ZipFile(file, "w") as book:
        for name in small.namelist():
            more = b"<row><c><v>1</v></c><c><v>2</v></c></row>" * count + b"</sheetData>"
            book.writestr(name, small.read(name).replace(b"</sheetData>", more))
    return file.getvalue()


REFUSED = {
    "10 MB": b"1,2,3\n" * 2_000_000,
    "10,000 rows": text(*rows("a", "b", count=10_001)),
    "limit of 10,000 rows": zipped_with_rows(50_000),
    "2,000 columns": b"1," * 3000 + b"2\n",
    "21 classes, and the limit is 20": text("xy", *([f"c{n}", f"d{n}"] for n in [*range(21)] * 2)),
    "only one class": b"1,a\n1,a\n",
    "is empty": b"",
    "a column to learn from": b"a\n1\n2\n",
    "is not text": bytes(range(256)) * 9,
    "ARFF": b"@relation r\n@attribute length numeric\n@attribute class {a,b}\n@data\n1,a\n2,b\n",
    "formulas with no saved values": workbook(
        [NAMES, *([n, f"=A{n}*2", f"=A{n}+1"] for n in range(2, 9))]
    ),
    "far from its table, in column XFD": workbook(
        [NAMES, *AB], lambda sheet: sheet.cell(9000, 16_384, "x")
    ),
    "2,000,000 cells": re.sub(
        rb"(?s)(\0\x02\x0e\0).{12}", rb"\1" + pack("<IIHH", 0, 65_000, 0, 255), RESAVED["xls"]
    ),
    "damaged": as_workbook(BIRDS)[:900],
    "not an xlsx, xls or ods": b"\xd0\xcf\x11\xe0 and so on",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refused_file_says_why_and_leaves_the_run(reason):
    page = opened(BIRDS)
    before, table = train(page, 3), page.lab.supply.table
    assert open_file(page, REFUSED[reason]) is before
    assert page.lab.supply.table is table
    assert reason in notice(page)


def test_a_workbook_says_how_far_it_has_come(monkeypatch):
    page, seen = opened(BIRDS), []

    async def next_frame():
        seen.append(said(page, "exchange.progress"))

    monkeypatch.setattr("fogwalk.playground.figures.exchange.SECONDS_UNSEEN", -1)
    page.host.next_frame = next_frame
    open_file(page, RESAVED["xlsx"], "birds.xlsx")
    assert {"Reading “birds.xlsx”: row 50…", "Reading “birds.xlsx”: column 3 of 3…"} <= set(seen)
    assert not said(page, "exchange.progress")


def test_the_largest_tables_are_accepted():
    assert opened(text(NAMES, *rows("a", "b", count=10_000))).lab.data.size == 10_000
    wide = ([*(n * k % 7 + n / 8 for k in range(1001)), f"c{n % 20}"] for n in range(40))
    page = opened(text(*wide))
    assert (page.lab.run.task.sizes[0], len(page.lab.data.classes)) == (1000, 20)
    assert page.lab.run.now.train_loss > train(page, 5).train_loss
    assert "Only the 24 with the largest weights" in draw_everything(page)
    do(page, "table.use_column:1000", True)
    assert "1,001 inputs, and the limit is 1,000" in notice(page)


def test_names_stay_text():
    page = opened(BIRDS.replace("Gentoo", "<img src=x>").replace("Mass", "</style><img>"))
    train(page, 1)
    do(page, "transport.reset")
    assert "<img" not in draw_everything(page)
