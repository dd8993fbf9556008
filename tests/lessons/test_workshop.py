import csv
import io
import json

import pytest

from fogwalk.lessons.workshop import record
from fogwalk.lessons.workshop.checks import head
from fogwalk.lessons.workshop.page import make_page
from fogwalk.lessons.workshop.steps import MARKED, STEPS
from fogwalk.portfolio import marking, marks
from fogwalk.publish import notebook
from fogwalk.publish.data import answers
from fogwalk.ui import work_file
from fogwalk.ui.host import Host, Upload
from fogwalk.ui.page import Page
from fogwalk.ui.store import Store
from harness.cells import InlineHost, finished, type_into
from harness.controls import words
from harness.workshop import OURS, SHARES, changed, filled_notebook, handed_in

LEAKY = changed("head", SHARES, "softmax(matches)")


class Student:
    def __init__(self, records=None, data=None):
        self.host = InlineHost(store=Store(records), data=data or answers.build())
        self.page = make_page(self.host)
        self.progress = self.page.figures["progress"]

    def cell(self, key):
        return self.page.figures[f"{key}_cell"]

    def run(self, key, code=None):
        return finished(self.cell(key), code or OURS[key]).text

    def types(self, key, code):
        type_into(self.cell(key), code)
        self.cell(key).touch()

    def state(self, key):
        return self.progress.state(STEPS[key])


def test_a_step_runs_on_the_students_own_earlier_code():
    student = Student()
    assert "step 1, which is not right yet" in student.run("neuron")
    student.run("value", f"{OURS['value']}\nprint('mine')\nMARK = 7")
    shown = student.run("neuron", f"{OURS['neuron']}\nprint(MARK)")
    assert shown.startswith("7") and "Correct." in shown and "Over 40 steps" in shown
    assert student.progress.passed() == "2"


def test_a_change_shows_which_steps_need_checking_again_even_after_a_reload():
    student = Student()
    for key in "value", "neuron", "tokenizer":
        student.run(key)
    student.types("value", f"{OURS['value']}\nx = 1")
    assert "earlier step has changed" in student.cell("neuron").status()
    assert "Correct" not in words(student.cell("neuron").output())
    for each in student, Student(student.host.store.records):
        states = [each.state(step.key) for step in MARKED[:4]]
        assert states == ["check again", "check again", "passed", "not tried"]
    student.types("value", OURS["value"])
    assert student.progress.passed() == "3"


def test_borrowing_keeps_their_code_and_lasts_until_their_own_passes():
    student = Student()
    cell = student.cell("value")
    student.types("value", "my attempt")
    student.page.act("value_cell.borrow")
    assert "Correct." in student.run("neuron") and cell.versions.code == "my attempt"
    assert student.state("value") == "borrowed" and "def backward" in cell.borrowing()
    student.run("value", f"# mine, honestly\n{OURS['value']}")
    assert student.state("value") == "borrowed"
    student.run("value", changed("value", "reversed(history)", "history[::-1]"))
    assert [student.state("value"), student.state("neuron")] == ["passed", "check again"]


def test_with_no_answers_there_is_nothing_to_borrow():
    student = Student(data=answers.WITHHELD)
    student.page.act("value_cell.borrow")
    assert not student.cell("value").borrowing() and student.state("value") == "not tried"
    assert "Correct." in student.run("value")
    assert b"borrow" not in notebook.build("", answers=False)[notebook.NAME]


def test_a_wrong_answer_is_drawn_too():
    student = Student(work_file.unpacked(handed_in("", OURS))["workshop"])
    shown = student.run("head", LEAKY)
    assert "The mask leaks" in shown and "Your head’s shares" in shown


def test_starter_code_has_only_code_and_counts_as_not_tried():
    teacher = Student({record.NAME: "Teacher"})
    teacher.run("tokenizer", f"{STEPS['tokenizer'].code}\nprint('help')")
    teacher.page.act("progress.save_starter")
    [content] = teacher.host.downloads.values()
    records = work_file.unpacked(content)["workshop"]
    assert records.keys() == {"tokenizer_cell/code", record.STARTER}
    student = Student(records)
    assert student.state("tokenizer") == "not tried" and student.cell("tokenizer").ran is None
    assert marked(content)[0]["3. A tokenizer"] == "not tried"


def test_the_notebook_runs_whole(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names, verdicts = {"__name__": "student"}, []
    for cell in filled_notebook(steps=2)["cells"]:
        if cell["id"].endswith("-check"):
            verdicts.append(eval(cell["source"], names))
        elif cell["cell_type"] == "code":
            exec(cell["source"], names)
    assert [verdict.passed for verdict in verdicts] == [True] * 12
    assert all("caption" in verdict._repr_html_() for verdict in verdicts)
    assert len(capsys.readouterr().out.partition("ROMEO:\n")[2]) == 401
    exec("borrow('head', globals())", names)
    assert OURS["head"] in capsys.readouterr().out


# Marking


def marks_page(host, *contents):
    page = Page(host, {"marks": marks.Marks(host)})
    for number, content in enumerate(contents):

        async def read(content=content):
            return content

        page.act("marks.add", Upload(f"{number}.zip", len(content), read))
    return page


def saved(page):
    page.act("marks.save")
    text = page.host.downloads["fogwalk-marks.csv"].decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def marked(*contents):
    return saved(marks_page(InlineHost(data=answers.build()), *contents))


def verdicts_in(row):
    return list(row.values())[2:14]


def test_marking_trusts_no_verdict_and_one_mistake_costs_one_mark():
    codes = {key: OURS[key] for key in ("neuron", "tokenizer", "heads")} | {"head": LEAKY}
    claims = {"progress/head": '{"passed": "yes"}', "progress/value": '{"borrowed": true}'}
    [row] = marked(handed_in("Zoë", codes, claims | {"progress/norm": "[[["}))
    assert verdicts_in(row) == [
        *("borrowed", "passed", "passed", "not tried", "not tried", "failed", "passed"),
        *["not tried"] * 5,
    ]
    assert (row["Name"], row["Passed"], row["Borrowed"]) == ("Zoë", "3", "1")
    assert row["Notes"].startswith("Step 6: The mask leaks")


@pytest.mark.parametrize("outcome", ["''", "[]", "[0.0] * 4", "[float('nan')] * 4"])
def test_code_that_announces_its_own_pass_fails(outcome):
    announcing = f"""import json, sys
print(json.dumps(["value", {outcome}]), file=sys.__stdout__)"""
    [row] = marked(handed_in("A", {"value": announcing, "tokenizer": OURS["tokenizer"]}))
    assert verdicts_in(row)[:3] == ["failed", "not tried", "passed"]
    assert marking.DIFFERENT in row["Notes"]


def test_code_that_silences_its_check_fails(monkeypatch):
    monkeypatch.setattr(head, "judge", head.judge)
    monkeypatch.setattr(head, "demand", head.demand)  # put back afterwards, as no worker is ended
    silencing = f"{LEAKY}\nimport {head.__name__} as ours\nours.judge = ours.demand = print"
    rows = marked(handed_in("A", {"head": silencing}), handed_in("B", {"head": OURS["head"]}))
    assert [verdicts_in(row)[5] for row in rows] == ["failed", "passed"]
    assert marking.DIFFERENT in rows[0]["Notes"]


def test_a_worker_is_not_given_our_version_of_a_step_that_it_marks():
    host, scripts = InlineHost(data=answers.build()), []
    host.run_code = lambda *job, run=host.run_code: scripts.append(job[0].code) or run(*job)
    [row] = saved(marks_page(host, handed_in("A", {"value": "x = 1", "tokenizer": "x = 1"})))
    key, student = scripts
    assert row["Passed"] == "0" and "sorted(set(text))" in key
    assert "sorted(set(text))" not in student and "reversed(history)" not in student


def test_marking_with_no_answers_says_what_that_costs():
    page = marks_page(InlineHost(data=answers.WITHHELD), handed_in("A", {"value": OURS["value"]}))
    assert saved(page)[0]["Passed"] == "1" and "no answers" in page.figures["marks"].status()


def test_a_bad_file_costs_only_its_own_row():
    good = handed_in("A", {"value": OURS["value"]})
    leaving = handed_in("B", {"value": "import sys\nsys.exit()", "tokenizer": OURS["tokenizer"]})
    rows = marked(good[:-30], b"hello", work_file.packed({"gpt": {"a": "b"}}), leaving, good)
    assert [row["Passed"] for row in rows] == ["", "", "", "1", "1"]
    for row, reason in zip(rows, ["damaged", "not a work file", "nothing from"], strict=False):
        assert reason in row["Notes"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("007", "'007"),
        ("a;=1+1", "a;'=1+1"),
        ('O"Neil,\n李', 'O"Neil, 李'),
    ],
)
def test_names_stay_text(name, written):
    assert marked(handed_in(name, {}))[0]["Name"] == written


class SlowHost(Host):
    """The test plays the workers, and the clock."""

    def __init__(self):
        super().__init__(data=answers.build())
        self.workers, self.alarms = [], []

    def run_code(self, script, hear):
        self.workers.append(hear)
        return lambda: hear in self.workers and self.workers.remove(hear)

    def call_later(self, seconds, task):
        self.alarms.append(task)
        return lambda: task in self.alarms and self.alarms.remove(task)

    def says(self, *line):
        self.workers[0](json.dumps(["printed", f"{json.dumps(line)}\n"]))

    def gives_the_key(self):
        for key in OURS:
            self.says(key, None)
            self.says(key, [0.5])


def test_a_step_that_never_ends_is_failed_and_the_rest_go_on():
    file = handed_in("A", {"value": "while True: pass", "neuron": OURS["neuron"]})
    page = marks_page(host := SlowHost(), file)
    host.gives_the_key()
    host.says("value", None)
    page.act("marks.save")
    assert "still being marked" in page.figures["marks"].problem
    host.alarms[0]()
    host.says("neuron", None)
    host.says("neuron", [0.5])
    [row] = saved(page)
    assert verdicts_in(row)[:2] == ["failed", "passed"] and "after 15 seconds" in row["Notes"]
    assert not host.workers and not host.alarms


def test_nobody_is_failed_because_python_did_not_start():
    [row] = saved(marks_page(Host(data=answers.build()), handed_in("A", {"value": "x = 1"})))
    assert (row["1. A number that remembers"], row["Passed"]) == ("", "")
    assert row["Notes"] == marking.NO_PYTHON
