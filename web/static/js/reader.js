// Selecting words in marked text, by pointer or keyboard. Offsets come from the server, in data-at.
import { fill } from "./base.js";

const STEPS = { ArrowRight: 1, ArrowLeft: -1 };

export function wordsOf(reader) {
  return [...reader.querySelectorAll(".passage [data-at]")];
}

/** Make the text one tab stop; the arrow keys move within it. */
export function setTabStop(reader, stop) {
  const words = wordsOf(reader);
  stop ??= reader.querySelector(".passage [aria-current]") ?? reader.querySelector(".tagged") ?? words[0];
  for (const word of words) word.tabIndex = word === stop ? 0 : -1;
}

function highlight(reader, at) {
  for (const word of wordsOf(reader)) word.ariaCurrent = word.dataset.at === at ? "true" : null;
  reader.querySelector(".panel").classList.toggle("open", at !== undefined);
}

export function select(reader, word) {
  highlight(reader, word.dataset.at);
  setTabStop(reader, word);
  word.focus({ preventScroll: true });
  (word.closest("li") ?? word).scrollIntoView({ block: "nearest" });
  reader.querySelector(".panel").scrollTop = 0;
  explain(reader, word);
}

export function explain(reader, word) {
  const at = word.dataset.at;
  const panel = reader.querySelector("[data-explanation]");
  const pasted = reader.querySelector("form[data-pasted]");
  if (pasted) {
    pasted.elements.at.value = at;
    return fill(panel, reader.dataset.explain, { method: "POST", body: new FormData(pasted) });
  }
  if (!word.dataset.explain) history.replaceState(null, "", `?at=${at}`);
  return fill(panel, word.dataset.explain ?? `${reader.dataset.explain}?at=${at}`);
}

function close(reader) {
  reader.querySelector(".panel").classList.remove("open");
  reader.querySelector(".passage [tabindex='0']")?.focus({ preventScroll: true });
}

function neighbour(reader, word, step, anyWord) {
  const words = wordsOf(reader);
  if (step < 0) words.reverse();
  return words.slice(words.indexOf(word) + 1).find((other) => anyWord || other.matches(".tagged, .corrected, .unlisted"));
}

document.addEventListener("click", (event) => {
  const reader = event.target.closest(".reader");
  if (!reader || event.ctrlKey || event.metaKey) return;
  if (event.target.closest(".panel-close")) return close(reader);
  const word = event.target.closest(".passage [data-at]");
  if (!word) return;
  event.preventDefault();
  select(reader, word);
});

document.addEventListener("keydown", (event) => {
  const reader = event.target.closest(".reader");
  if (!reader || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") return close(reader);
  const word = event.target.closest(".passage [data-at]");
  if (!word) return;
  if (event.key in STEPS) {
    const direction = word.matches(":dir(rtl)") ? -1 : 1;
    select(reader, neighbour(reader, word, STEPS[event.key] * direction, event.shiftKey) ?? word);
  } else if (event.key === "Enter" || event.key === " ") {
    select(reader, word);
  } else {
    return;
  }
  event.preventDefault();
});

for (const reader of document.querySelectorAll(".reader")) {
  setTabStop(reader);
  const word = location.search ? reader.querySelector(".passage [aria-current]") : null;
  word?.focus({ preventScroll: true });
  word?.scrollIntoView({ block: "center" });
}
