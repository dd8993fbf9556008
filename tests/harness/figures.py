"""A figure of a built page, worked as a reader would."""

from playwright.sync_api import expect

from harness.pages import TWO_FRAMES

NO_MOTION = {"reduced_motion": "reduce"}
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 700}}
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("figure *")]
  .filter((it) => it.checkVisibility() && [...it.childNodes].some((node) => node.data?.trim()))
  .map((it) => parseFloat(getComputedStyle(it).fontSize)).filter(Boolean))"""


class Figure:
    def __init__(self, page, selector):
        self.page, self.root = page, page.locator(selector)

    def control(self, role, name):
        return self.root.get_by_role(role, name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.control("button", name).click()

    def readout(self, name):
        return self.root.locator(f'[data-readout="{name}"]')

    def shows(self, **expected):
        for name, text in expected.items():
            expect(self.readout(name.replace("_", "-"))).to_have_text(text)

    def says(self, words):
        expect(self.root.get_by_role("status").first).to_contain_text(words)

    def middle(self, selector):
        element = self.root.locator(selector).first
        element.scroll_into_view_if_needed()
        for _ in range(2):  # a drawing catches up only once it has been seen
            self.page.evaluate(TWO_FRAMES)
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, selector, right, down):
        x, y = self.middle(selector)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=4)
        self.page.mouse.up()

    def swipe(self, selector, right, down, below=0):
        """With a real finger. Gives how far the figure went up the screen."""
        x, y = self.middle(selector)
        session = self.page.context.new_cdp_session(self.page)
        before = self.root.bounding_box()["y"]
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
            finger = {"x": x + right * step / 6, "y": y + below + down * step / 6}
            points = [] if kind == "touchEnd" else [finger]
            if not points:  # A flick would glide on, and a tap meanwhile would only stop it.
                self.page.wait_for_timeout(300)
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        earlier, now = None, self.root.bounding_box()["y"]
        while now != earlier:
            self.page.wait_for_timeout(300)
            earlier, now = now, self.root.bounding_box()["y"]
        return int(before - now)
