// What the other scripts share, and the page's own buttons. Without scripts, the page still reads.

const data = JSON.parse(document.getElementById("data").textContent);
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Strings among the children become text, never markup. */
function element(tag, children, className = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Calls `choose` with the value of a group of radio buttons, now and whenever it changes. */
function onChoice(name, choose) {
  for (const input of all(`input[name=${name}]`)) {
    input.addEventListener("change", () => choose(input.value));
  }
  choose(one(`input[name=${name}]:checked`).value);
}

async function copyCommand(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // the browser forbids it, so the reader must copy
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

document.body.classList.add("live");
for (const button of all(".copy")) button.addEventListener("click", () => copyCommand(button));
one("#print-sheet").addEventListener("click", () => {
  document.body.classList.add("sheet-only");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("sheet-only"));
