// Pointing at a word, or touching it, lights up the words that the aligner linked it to.
document.querySelector(".pairs")?.addEventListener("pointerover", ({ target }) => {
  for (const word of document.querySelectorAll(".aligned")) word.classList.remove("aligned");
  if (!target.matches("p > *")) return;
  const pair = target.closest("li");
  const side = target.parentElement === pair.children[0] ? 0 : 1;
  const position = [...target.parentElement.children].indexOf(target);
  target.classList.add("aligned");
  for (const link of JSON.parse(pair.dataset.links)) {
    if (link[side] === position) pair.children[1 - side].children[link[1 - side]].classList.add("aligned");
  }
});

// The button tags the corpus that is chosen, even before a search has shown it.
const chosen = document.querySelector("select[name=corpus]");
const tagging = document.querySelector("[data-tagging]");

function followChoice() {
  tagging.elements.corpus.value = tagging.querySelector("button bdi").textContent = chosen.value;
  tagging.querySelector("[data-again]").hidden = !JSON.parse(tagging.dataset.tagging).includes(chosen.value);
}

if (tagging) {
  chosen.addEventListener("change", followChoice);
  // The browser restores the choice after Back, but only once the page has loaded.
  addEventListener("pageshow", () => setTimeout(followChoice));
}
