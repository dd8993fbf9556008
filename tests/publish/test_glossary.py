from collections import Counter

from fogwalk.publish.glossary import Terms
from fogwalk.publish.table import entries


def test_a_name_means_one_thing():
    names = Counter(name.lower() for term in Terms().all for name in (term.name, *term.usual))
    assert max(names.values()) == 1


def test_either_name_opens_the_same_definition():
    terms = Terms()
    assert terms.use("logit") == terms.use("score")
    assert [term.name for term in terms.used] == ["score"]


def test_a_term_links_back_to_the_section_that_it_first_comes_in():
    section = '<h2 id="{0}" class="linked" data-heading="{0} &amp; co"></h2>'
    knob = '<button popovertarget="term-knob">'
    html = section.format("one") + section.format("two") + knob + section.format("three") + knob
    mentions = Terms([(entries()[0], html.encode())]).mentions()
    assert mentions["term-knob"] == [("Part 1", "two & co", "index.html#two")]
    assert mentions["term-loss"] == []
