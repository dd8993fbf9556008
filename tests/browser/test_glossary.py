from playwright.sync_api import expect


def test_a_term_is_found_by_either_name_and_leads_back_to_the_course(visit):
    page = visit("glossary.html")
    box, found = page.get_by_role("searchbox"), page.locator("#glossary > div:visible")
    finds = {"Logits": ["logit-lens", "score"], "feedforward": ["small-network"], "knob": ["knob"]}
    for typed, ours in finds.items():
        box.fill(typed)
        expect(found).to_have_count(len(ours))
        assert [term.get_attribute("id") for term in found.all()] == [f"term-{x}" for x in ours]
    found.get_by_role("link", name="Part 1").click()
    page.wait_for_url("**/index.html#the-fare")


def test_a_word_that_is_no_name_is_sought_in_the_meanings(visit):
    page = visit("glossary.html")
    page.get_by_role("searchbox").fill("uphill")
    expect(page.locator("#glossary dt:visible")).to_have_text(["gradient"])
    expect(page.locator("#search").get_by_role("status")).to_contain_text("No term has that name")
