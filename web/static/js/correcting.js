// Correcting the selected word, in the reader and in the review queue. A key presses the button that names it.
import { fetchHtml, fill, showError } from "./base.js";
import { explain, select, setTabStop, wordsOf } from "./reader.js";

const PAUSE = 150; // milliseconds without typing before the server is asked
const DOUBLE_CLICK = 500; // milliseconds within which a second press at the same place is not a new one
const FIELDS = "input:not([name=part]), select, textarea";

function start(reader) {
  const panel = reader.querySelector("[data-explanation]");
  const isQueue = "review" in reader.dataset;
  const selected = () => reader.querySelector(".passage [aria-current]");
  const isBusy = () => saving || panel.ariaBusy;
  // While the panel loads or saves, its buttons are those of the word before. So the user's acts wait here.
  const waiting = [];
  let saving = false;
  let replaying = false;
  let lastPress, timer;

  async function save(form, button) {
    const word = selected();
    saving = true;
    try {
      const html = await fetchHtml(form.action, { method: "POST", body: new FormData(form, button) });
      const reply = new DOMParser().parseFromString(html, "text/html");
      const hasMoved = selected() !== word;
      if (!hasMoved) panel.replaceChildren(...reply.querySelector("[data-explanation]").childNodes);
      if (isQueue) showInQueue(word, reply, !hasMoved && button.name !== "undo");
      else showInText(reply, hasMoved && selected());
    } catch (error) {
      waiting.length = 0;
      // The panel then shows what is there now, with a version that allows another try.
      if (error.status === 409) await explain(reader, selected());
      const notice = panel.querySelector("[data-refusal]") ?? document.createElement("div");
      notice.dataset.refusal = "";
      panel.prepend(notice);
      showError(notice, `“${word.textContent}” was not saved. ${error.message}`);
      notice.scrollIntoView({ block: "nearest" });
      selected().focus({ preventScroll: true });
    }
    saving = false;
    catchUp();
  }

  function showInText(reply, movedTo) {
    reader.querySelector(".passage").replaceWith(reply.querySelector(".passage"));
    const word = (movedTo && wordAt(movedTo.dataset.at)) || selected();
    if (movedTo && word) return select(reader, word);
    setTabStop(reader, word);
    word?.focus({ preventScroll: true });
  }

  function showInQueue(word, reply, goesOn) {
    word.closest("li").querySelector("[data-outcome]").replaceWith(reply.querySelector("[data-outcome]"));
    // Corrected tags leave the queue, so the next page begins after the skipped ones alone.
    const onward = reader.querySelector("[data-onward]");
    const url = new URL(onward.href);
    const skipped = reader.querySelectorAll("[data-outcome]:not([data-corrected])").length;
    url.searchParams.set("cursor", Number(reader.dataset.review) + skipped);
    onward.href = url;
    if (goesOn) move(1);
    else selected().focus({ preventScroll: true });
  }

  const wordAt = (at) => wordsOf(reader).find((each) => each.dataset.at === at);

  function move(step) {
    const words = wordsOf(reader);
    const next = words[words.indexOf(selected()) + step];
    if (next) select(reader, next);
    else if (step > 0) reader.querySelector("[data-onward]").focus();
  }

  function findSenses(input) {
    clearTimeout(timer);
    const url = `${input.dataset.senses}&q=${encodeURIComponent(input.value)}`;
    return fill(input.form.querySelector("[data-found]"), url);
  }

  async function onSearchKey(event) {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would press the form's first button
    await findSenses(event.target);
    panel.querySelector("[data-found] button")?.focus();
  }

  function catchUp() {
    replaying = true;
    while (waiting.length && !isBusy()) waiting.shift()();
    replaying = false;
  }

  function pressAgain({ key, shiftKey }) {
    const target = document.activeElement;
    if (target.matches("[data-senses]") && key.length === 1) {
      target.value += key;
      target.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }));
    }
  }

  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.target.matches("[data-senses]")) return onSearchKey(event);
    if (event.target.matches(FIELDS)) return;
    if (event.key === "Enter" && event.target.matches("[name=part]")) return event.preventDefault();
    let key = event.key.toLowerCase();
    const isOpen = reader.querySelector(".panel.open");
    const confirms = isQueue && isOpen && key === "enter" && event.target === selected();
    const isShortcut = confirms || (isOpen && /^[1-9cnuw/]$/.test(key));
    const isInTurn = waiting.length && !replaying && (key.length === 1 || /^(arrow|enter)/.test(key));
    if (isShortcut || isInTurn) {
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      if (isBusy() || isInTurn) return waiting.push(() => pressAgain(event));
    }
    if (isQueue && (key === "arrowdown" || key === "arrowup")) {
      event.preventDefault();
      return move(key === "arrowdown" ? 1 : -1);
    }
    if (!isShortcut) return;
    if (confirms) key = "c";
    const control = key === "w"
      ? panel.querySelector("[name=part]:checked") ?? panel.querySelector("[name=part]")
      : [...panel.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key);
    if (control?.matches("button")) control.click();
    else if (control) control.focus();
    else if (confirms) move(1);
    else if (key === "/") waiting.length = 0; // what follows was meant for the search box
  }

  // The panel is redrawn under the pointer, so the second half of a double click would press something else.
  function onClick(event) {
    const word = event.target.closest(".passage [data-at]");
    if (word && waiting.length) {
      waiting.push(() => wordAt(word.dataset.at) && select(reader, wordAt(word.dataset.at)));
    } else if (!event.detail || !panel.contains(event.target)) {
      return;
    } else if (!isRepeat(event)) {
      lastPress = event.target.closest("button") && event;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  function isRepeat(event) {
    if (!lastPress) return false;
    const isNear = Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < 6;
    return event.detail > 1 || (isNear && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK);
  }

  /** The ticked words are searched for, and go to the page that adds a sense and back. */
  function followTicks(input) {
    const ticked = [...panel.querySelectorAll("[name=part]:checked")];
    input.value = ticked.map((box) => box.parentElement.textContent).join(" ").replaceAll(" - ", "-");
    const link = panel.querySelector("[data-add-sense]");
    const url = new URL(link.href);
    url.searchParams.set("lemma", input.value);
    const back = url.searchParams.get("back").split("#")[0];
    url.searchParams.set("back", `${back}#words=${ticked.map((box) => box.value)}`);
    link.href = url;
  }

  function tickAgain() {
    const spans = location.hash.match(/^#words=(.+)/)?.[1].split(",");
    const boxes = spans ? [...panel.querySelectorAll("[name=part]")] : [];
    for (const box of boxes) box.checked = spans.includes(box.value);
    boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  reader.addEventListener("keydown", onKey);
  reader.addEventListener("click", onClick, true);
  panel.addEventListener("filled", ({ detail: succeeded }) => {
    if (succeeded) catchUp();
    else waiting.length = 0;
  });
  panel.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-correct]")) return;
    event.preventDefault();
    if (!isBusy()) save(event.target, event.submitter);
  });
  panel.addEventListener("input", ({ target }) => {
    const input = panel.querySelector("[data-senses]");
    if (!input) return;
    if (target.matches("[name=part]")) followTicks(input);
    clearTimeout(timer);
    timer = setTimeout(() => input.isConnected && findSenses(input), PAUSE);
  });
  if (isQueue) select(reader, wordsOf(reader)[0]);
  else tickAgain();
}

document.querySelectorAll(".reader").forEach(start);
