"""A table means what its writer meant, on the page and in the programs that it exports."""

from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from harness.playground import (
    FIXTURES,
    do,
    download,
    names,
    notice,
    open_file,
    open_page,
    opened,
    reloaded,
    said,
    train,
    workbook,
)

PUPILS = [(f"p{n}", n * 7 % 10, 5 + n * 3 % 5, 50 + 4 * (n * 7 % 10)) for n in range(24)]
PATIENTS = "weight,sex,height,result\n" + "".join(
    f"{50 + n * 7 % 40} kg,{['f', 'm', 'F', 'm', 'f'][n % 5]},{150 + n * 11 % 40},{n % 2}\n"
    for n in range(40)
)


def marks(spell=lambda n, mark: f"{mark}%", last=""):
    lines = [f"{name},{a},{b},{spell(n, mark)}" for n, (name, a, b, mark) in enumerate(PUPILS)]
    return "\n".join(["pupil,study,sleep,mark", *lines, last])


def exported(page, kind="python"):
    script = {}
    exec(download(page, kind), script)
    return script


def test_a_target_in_percent_is_predicted_in_percent():
    page = opened(marks())
    train(page, 300)
    do(page, "results.ask:0", "7")
    answer = exported(page)["predict"](7, page.lab.run.plane.typical[1])
    assert answer == pytest.approx(78, abs=5)
    assert f"mark: {answer:.6g}%" in said(page, "results.probe")
    other = open_page()
    open_file(other, download(page, "run"))
    assert other.lab.data == other.lab.bench.plan.table.data("regression") == page.lab.data


@pytest.mark.parametrize(("bare", "cell"), [(str, "50"), (lambda mark: mark / 100, "0.5")])
def test_plain_numbers_among_percentages_are_percentages_and_are_pointed_out(bare, cell):
    page = opened(marks(lambda n, mark: f"{mark}%" if n % 3 else bare(mark)))
    assert page.lab.data == opened(marks()).lab.data
    assert f"“78%”, with plain numbers: “{cell}” was read as 50%" in said(page, "table.panel")


def in_xlsx(number_format):
    def show_percent(sheet):
        for row in range(3, 27):
            sheet.cell(row, 5).number_format = number_format

    rows = ([None, *pupil[:3], pupil[3] / 100] for pupil in PUPILS)
    return workbook([[], [None, "pupil", "study", "sleep", "mark"], *rows], show_percent)


def in_ods(*sheets, active=""):
    def cell(x):
        if isinstance(x, str) and not x.endswith("%"):
            return f'office:value-type="string"><text:p>{x}</text:p>'
        kind, x = ("percentage", int(x[:-1]) / 100) if isinstance(x, str) else ("float", x)
        return f'office:value-type="{kind}" office:value="{x}">'

    def row(cells):
        filled = "".join(f"<table:table-cell {cell(x)}</table:table-cell>" for x in cells)
        gap = '<table:table-cell table:number-columns-repeated="2"/>'
        return f"<table:table-row>{gap}{filled}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets
    )
    old, file = ZipFile(FIXTURES / "birds.ods"), BytesIO()
    with ZipFile(file, "w") as book:
        for name in old.namelist():
            text = old.read(name).decode()
            if name == "content.xml":
                start, end = text.index("<table:table "), text.index("</office:spreadsheet>")
                text = text[:start] + tables + text[end:]
            book.writestr(name, text)
        book.writestr("settings.xml", f'<item config:name="ActiveTable">{active}</item>')
    return file.getvalue()


MARKS = [("pupil", "study", "sleep", "mark"), *((*p[:3], f"{p[3]}%") for p in PUPILS)]
CODEBOOK = [("code", "low", "high"), ("a", 1, 5), ("b", 2, 7), ("c", 0, 9), ("d", 3, 4)]


IN_PERCENT = {
    "xlsx": in_xlsx("0%"),
    "xlsx with a decimal": in_xlsx("0.0%"),
    "xlsx with optional digits": in_xlsx('#.##" "%'),
    "ods": in_ods(("Marks", MARKS)),
    "xls": (FIXTURES / "marks.xls").read_bytes(),  # from B2 of its second sheet, in two formats
}


@pytest.mark.parametrize("kind", IN_PERCENT)
def test_a_workbooks_percentages_are_as_they_were_shown(kind):
    assert opened(IN_PERCENT[kind]).lab.data == opened(marks()).lab.data


@pytest.mark.parametrize("number_format", ['0.00"%"', '0.00" of 100%"', r"0.00\%", "0.00_%"])
def test_a_percent_sign_that_is_only_written_scales_nothing(number_format):
    assert opened(in_xlsx(number_format)).lab.data == opened(in_xlsx("General")).lab.data


def with_codebook():
    book, file = openpyxl.Workbook(), BytesIO()
    book.active.title = "Codebook"
    for sheet, rows in (book.active, CODEBOOK), (book.create_sheet("Marks"), MARKS):
        for row in rows:
            sheet.append(row)
    book.create_sheet("Empty")
    book.active = 1
    book.save(file)
    return file.getvalue()


SHEETS = ("Codebook", CODEBOOK), ("Marks", MARKS), ("Empty", [("Notes",)])


@pytest.mark.parametrize("book", [with_codebook(), in_ods(*SHEETS, active="Marks")], ids=["x", "o"])
def test_a_workbook_opens_on_its_active_sheet_and_another_can_be_picked(book):
    page = reloaded(opened(book))
    assert names(page) == ["study", "sleep", "mark"]
    assert "SheetCodebookMarksEmpty" in said(page, "table.panel")
    do(page, "table.choose_sheet", "Codebook")
    assert (names(page)[-1], page.lab.bench.plan.table.sheet.name) == ("high", "data, Codebook")
    do(page, "table.choose_sheet", "Empty")
    assert "“data, Empty” has" in notice(page)
    assert names(page)[-1] == "high"


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("Class average (n = 24),6.5,7.0,70%", 24),
        ("Total for 2024:,1,2,3%", 24),
        ("Mean score,4.5,7.0,68%", 24),
        ("Mean Girls,9,5,86%", 25),
        ("Max Planck,9,5,86%", 25),
        ("Below average,1,5,54%", 25),
    ],
)
def test_a_row_of_totals_is_no_pupil(last, rows):
    assert opened(marks(last=last)).lab.data.size == rows


def test_totals_are_found_in_any_order_of_columns_and_with_spaces_after_the_commas():
    table = marks(last="Class average (n = 24),6.5,7.0,70%")
    assert opened(table.replace(",", ", ")).lab.data == opened(marks()).lab.data
    backward = "\n".join(",".join(line.split(",")[::-1]) for line in table.splitlines())
    assert opened(backward).lab.data.size == 24


def test_a_full_stop_makes_no_new_class_but_a_sign_does():
    words = ["pass.", "pass", "Pass.", "fail", "A+", "A", "A-", "pass."]
    page = opened(marks(lambda n, mark: words[n % 8]))
    assert page.lab.data.classes == ("A", "A+", "A-", "fail", "pass")
    assert "“mark” has “pass.”, which was read as “pass”" in said(page, "table.panel")


def test_a_field_takes_the_unit_that_the_file_used_and_no_other():
    page = opened(PATIENTS)
    do(page, "results.ask:0", "70kg")
    assert 'value="70 kg"' in page.figures["results"].probe()
    do(page, "results.ask:0", "154 lb")
    assert "“weight” must be a number in kg, not “154 lb”" in notice(page)


def test_predict_takes_cells_as_the_file_had_them():
    predict = exported(opened(PATIENTS))["outputs"]
    assert predict("70 kg", "F", "1,700") == predict(70, "f", 1700) != predict(70, "m", 1700)
    for point, reason in {
        ("154 lb", "f", 1): "in kg",
        (70, "x", 1): "one of",
        (1, "f", "1,7"): "num",
    }.items():
        with pytest.raises(ValueError, match=reason):
            predict(*point)
    german = exported(opened(PATIENTS.replace(",", ";").replace(" kg", ",5 kg")))["outputs"]
    assert german("70,5 kg", "m", 170) == german(70.5, "m", 170)


@pytest.mark.parametrize("link", ["", "x=false&xSquared=true&sinY=true"])
def test_predict_takes_two_columns_in_the_order_that_it_lists_them(link):
    page = opened(marks(), link)
    do(page, "table.choose_axis:0", "2")
    train(page, 5)
    script, run = exported(page), page.lab.run
    assert [name for name, *_ in script["COLUMNS"]] == ["sleep", "study"]
    [shown] = run.task.outputs(run.task.scores(run.model_now(), (2, 8)))
    assert script["predict"](8, 2) == pytest.approx(shown)
