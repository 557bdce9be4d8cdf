// The keys of a sample's item.

const form = document.querySelector("[data-question]");
const senses = [...document.querySelectorAll(".choices button")];

function act(event) {
  const digit = event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1];
  // Some keyboards give digits only with Shift, and there it does not tick.
  if (digit && event.shiftKey && event.key !== digit && !"?/".includes(event.key)) {
    return senses[digit - 1]?.parentElement.querySelector("input")?.click();
  }
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const step = event.key === "ArrowDown" ? 1 : -1;
    return senses[Math.max(senses.indexOf(event.target) + step, 0)]?.focus();
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const selector = key === "Enter" || key === "c" ? "[data-enter]" : `[aria-keyshortcuts="${CSS.escape(key)}"]`;
  const control = document.querySelector(selector);
  if (!control) return false;
  // A key that is held down would answer items that nobody has read.
  if (event.repeat) return;
  if (control.matches("input, textarea")) control.focus();
  else control.click();
}

if (form) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target.matches("textarea, input:not([type=checkbox])")) {
      if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("textarea"))) {
        event.preventDefault();
        event.target.blur();
      }
      return;
    }
    if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
    // Enter on a ticked box would otherwise press the form's first button.
    if (act(event) !== false || event.key === "Enter") event.preventDefault();
  });
  // The second click of a double one may land on the next item.
  form.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());
  // After Back, the browser's copy of the page would lack the answer that was just given.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
