"""A page that has been left may stay frozen for Back. It must not keep the store from the next."""

from harness.engines import visit

READ_ON_LEAVING = 'addEventListener("pagehide", () => fogwalk.store.borrowAll("work/"));'
SAVE = """const saved = await Promise.race([fogwalk.store.put("a note", "kept"), rest(30000)]);
fogwalk.store.put("a note", undefined);
return saved ?? "still waiting";"""


def test_work_is_saved_after_leaving_a_page_that_was_reading(on_page, site_url):
    def leave_and_save(window):
        window.run(READ_ON_LEAVING)
        visit(window, site_url + "index.html")
        return window.run(SAVE)

    saved = on_page("glossary.html", leave_and_save)
    assert saved == dict.fromkeys(saved, True)
