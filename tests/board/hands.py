"""The mouse, fingers and keyboard on the board's page, aimed at squares of the map."""

ON_SCREEN = """([x, y]) => {
  const map = document.querySelector(".surface");
  const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
  return [point.x, point.y];
}"""


class Hands:
    def __init__(self, page):
        self.page = page

    def at(self, x, y):
        """The middle of a square, in pixels."""
        self.page.locator(".tabs").wait_for()
        return self.page.evaluate(ON_SCREEN, [x + 0.5, y + 0.5])

    def settle(self):
        self.page.locator("body:not([aria-busy])").wait_for()

    def odds(self):
        self.page.locator('#headline[data-runs="10000"]').wait_for()
        return self.page.locator("#chance").inner_text()

    def click(self, x, y):
        self.page.mouse.click(*self.at(x, y))
        self.settle()

    def drag(self, start, end, drop=True, settle=True):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=3)
        if drop:
            self.page.mouse.up()
        if settle:
            self.settle()

    def touch(self, starts, ends):
        """A point for each finger."""
        screen = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", [])):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.press("Enter")

    def tool(self, name, option=None):
        self.page.get_by_role("group", name="Tools").get_by_role("button", name=name).click()
        if option:
            self.page.get_by_role("radio", name=option).check()
