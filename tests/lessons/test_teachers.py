"""The teachers' page as it is built. tests/browser/test_key.py holds its answers."""

import html
import re
from urllib.parse import unquote

import pytest

from fogwalk.publish import pages
from fogwalk.publish.table import entries


@pytest.fixture(scope="module")
def page(site_dir):
    return (site_dir / "teachers.html").read_text("utf-8")


def exercises(page):
    return dict(re.findall(r'<li id="([\w-]+)">(.*?)</li>', page, re.DOTALL))


def links(markup):
    return list(map(html.unescape, re.findall(r'<a [^>]*href="([^"]+)"', markup)))


def test_a_link_carries_its_question_and_paper_carries_its_address(page):
    for name, exercise in exercises(page).items():
        for link in links(exercise):
            address, _, question = link.partition("&question=")
            assert unquote(question) in html.unescape(exercise)
            assert address in html.unescape(exercise.partition('class="address')[2]), name


def test_the_key_has_every_answer_and_a_build_can_leave_them_all_out(page, site_dir):
    answers = re.findall(r"</summary><p>(.*?)</p>", page, re.DOTALL)
    key = page.partition('class="key')[2]
    assert len(answers) == len(exercises(page)) and all(answer in key for answer in answers)
    [entry] = [entry for entry in entries() if entry.key == "teachers"]
    about = dict.fromkeys(["assets", "runtime", "version", "guard", "guard_hash", "url"], "")
    about |= {"downloads": {}, "data": {}, "style": "", "latin_fonts": []}
    bare = pages.render(entry, {}, answers=False, **about).decode()
    assert list(exercises(bare)) == list(exercises(page))
    others = [
        file.read_text("utf-8") for file in site_dir.glob("*.html") if file.stem != "teachers"
    ]
    assert not [answer for answer in answers if any(answer in text for text in [bare, *others])]


def test_every_link_leads_to_its_place(page, site_dir):
    for link in links(page):
        file, place = re.fullmatch(r"([^?#]*)(?:\?figure=|#)?([^#]*).*", link).groups()
        target = (site_dir / (file or "teachers.html")).read_text("utf-8")
        assert not place or "=" in place or f'id="{place}"' in target, link


def test_each_class_takes_an_hour_and_the_reading_adds_up(page, site_dir):
    weeks = re.findall(r'<table class="times">.*?</table>', page, re.DOTALL)
    assert {sum(map(int, re.findall(r"<td>(\d+)<", week))) for week in weeks} == {60}
    assert len(weeks) == page.count('<h2 id="week-')

    def minutes(text):
        return sum(map(int, re.findall(r"about (\d+) minutes", text)))

    parts = [(site_dir / entry.file).read_text("utf-8") for entry in entries() if entry.kind]
    assert minutes(page) == pytest.approx(sum(map(minutes, parts)), rel=0.1)
