// What the other scripts share, and the page's own buttons. Without scripts, the page still reads.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} kind @param {ParentNode} within
 * @returns {T}
 */
export function one(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const data = JSON.parse(one("#data", HTMLScriptElement).text);

/** @param {string} selector */
export const all = (selector) => [...document.querySelectorAll(selector)];

/** @param {string} selector @param {(button: Element) => void} act */
export function onClick(selector, act) {
  for (const button of all(selector)) button.addEventListener("click", () => act(button));
}

/**
 * Strings among the children become text, never markup.
 * @param {string} tag @param {(Node | string)[]} children
 */
export function element(tag, children, className = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Keeps the reader's choices through Back and a reload. The browser's own way would set the
 * controls and not tell the scripts, so it is turned off in the markup.
 */
export const choices = { ...history.state };
const keepChoices = () => history.replaceState(choices, "");
addEventListener("hashchange", keepChoices);

/** @param {Record<string, string | number | null>} changed */
export function remember(changed) {
  Object.assign(choices, changed);
  keepChoices();
}

/** @param {Element} button */
async function copyCommand(button) {
  const code = one("code", HTMLElement, button.parentElement ?? document);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code); // the browser forbids it, so the reader must copy
    button.textContent = "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), 1500);
}

document.body.classList.add("live");
onClick(".copy", copyCommand);
onClick("[data-print]", (button) => {
  document.body.setAttribute("data-printing", button.getAttribute("data-print") ?? "");
  print();
});
addEventListener("afterprint", () => document.body.removeAttribute("data-printing"));
