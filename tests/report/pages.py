"""Ways of looking at a report in a browser."""

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 640}

# Each piece of text that is shown, with the size at which it is drawn, in pixels. The text inside
# a <use> cannot be measured, so each is first replaced by a copy of what it shows.
TYPE_SIZES = """(root) => {
  for (const use of root.querySelectorAll("use:not([href^='#sign'])")) {
    const copy = document.querySelector(use.getAttribute("href")).cloneNode(true);
    copy.removeAttribute("id");
    use.replaceWith(copy);
  }
  const sizes = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: holder } = texts.currentNode;
    if (data.trim() && holder.getBoundingClientRect().height && !holder.closest("defs")) {
      const size = parseFloat(getComputedStyle(holder).fontSize);
      sizes.push([data.trim(), size * (holder.getScreenCTM?.().a ?? 1)]);
    }
  }
  return sizes;
}"""


def texts(page, selector):
    return page.locator(selector).all_inner_texts()


def type_sizes(page, selector):
    return page.locator(selector).evaluate(TYPE_SIZES)


def inside(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] <= outer[start] + outer[length] - inner[length] + 1
        for start, length in (("x", "width"), ("y", "height"))
    )


def start_printing(page, part):
    page.evaluate("() => { window.print = () => {}; }")
    page.click(f"[data-print={part}]")
    page.emulate_media(media="print")
