"""Part 5 in a browser: a typed chat, and rounds of fresh points on real workers."""

import json

from playwright.sync_api import expect

from harness.assistant_page import FILE
from harness.figures import Figure
from harness.pages import PATIENCE_MS, reload


def test_a_chat_is_answered_and_outlasts_a_reload(visit):
    page = visit("assistant.html")
    chat = Figure(page, "#chat")
    box, replies = chat.control("textbox", "Message"), chat.root.locator(".bubble.reply")
    box.fill("Where does Gale live?")
    box.press("Enter")
    expect(replies).to_have_text(["It lives in the forest."], timeout=PATIENCE_MS)
    expect(box).to_have_value("")
    reload(page)
    chat.press("What does it eat?")
    expect(replies).to_have_text(["It lives in the forest.", "It eats honey."])


def test_rewards_on_workers_end_where_they_do_with_none(visit):
    reward = Figure(visit("assistant.html"), "#reward")
    reward.press("Train")
    expect(reward.root.get_by_role("status")).to_contain_text("It went from", timeout=PATIENCE_MS)
    results = json.loads(FILE.read_text("utf-8"))["reward"]["results"]
    right, length = results["price 0.0, rate 0.001 marks"][-1]
    reward.shows(accuracy=f"{right:.0f}", length=f"{length:.1f}")
