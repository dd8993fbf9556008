import re

import pytest

from fogwalk.playground.page import make_page
from fogwalk.publish import pages, wheel
from fogwalk.publish.outline import Outline
from fogwalk.publish.table import entries
from fogwalk.publish.tools import BuildError
from fogwalk.ui.host import Host

PROGRAMS = [entry for entry in entries() if entry.program]


@pytest.mark.parametrize("attribute", ["action", "drag", "commit", "drop"])
def test_a_misspelt_action_is_found(attribute):
    page = make_page(Host())
    pages.check(f'<a data-{attribute}="controls.set:noise">', page)
    with pytest.raises(LookupError, match=r"controls\.sett"):
        pages.check(f'<a data-{attribute}="controls.sett:noise">', page)


def test_a_misspelt_action_in_a_template_fails_the_build(tmp_path, monkeypatch):
    (tmp_path / "pages/playground").mkdir(parents=True)
    (tmp_path / "pages/playground/page.html").write_text('{{ button("Go", "controls.trian") }}')
    monkeypatch.setattr(pages, "site_folder", lambda: tmp_path)
    [entry] = [entry for entry in entries() if entry.key == "playground"]
    with pytest.raises(BuildError, match=r"playground\.html.*controls\.trian"):
        pages.render(entry, {})


@pytest.mark.parametrize("entry", PROGRAMS, ids=lambda entry: entry.key)
def test_a_page_loads_no_other_page(entry):
    paths = wheel.sources_of(entry)
    programs = {
        path for path in paths if re.search(r"(lessons/\w+|playground|portfolio)/page\.py", path)
    }
    assert programs == {f"fogwalk/{entry.program.replace('.', '/')}/page.py"}


def test_part_1_loads_neither_the_playground_nor_a_language_model():
    assert not [p for p in wheel.sources_of(PROGRAMS[0]) if re.search("playground|language", p)]


def test_headings_get_links_and_make_the_contents():
    text = '<h2 id="one"><span>1</span> A &amp; B</h2><h3>How <i>big</i>?</h3>' + "word " * 2000
    outline = Outline()
    outline.read(text)
    [chapter] = outline.chapters
    assert (chapter.id, chapter.number, chapter.title) == ("one", "1", "A & B")
    assert (chapter.sections[0].id, outline.minutes) == ("how-big", 10)
    assert '<a href="#how-big">How <i>big</i>?</a></h3>' in outline.linked(text)


def test_every_link_to_a_heading_or_a_figure_leads_somewhere(site_dir):
    texts = {entry.file: (site_dir / entry.file).read_text("utf-8") for entry in entries()}
    for file, text in texts.items():
        for page, name in re.findall(r'<a [^>]*href="([\w.]*)#([\w-]+)"', text):
            assert f' id="{name}"' in texts[page or file], (file, page, name)
