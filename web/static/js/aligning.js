// The form for translations. Files dropped on it are its own, and not the page's.
import { sendFiles } from "./sending.js";

const form = document.getElementById("align");

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  sendFiles(form, new FormData(form));
});

form?.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
});

form?.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  const [first, second] = form.elements.file;
  const isSecond = first.files.length === 1 && event.dataTransfer.files.length === 1 && !first.parentElement.contains(event.target);
  const input = isSecond ? second : first;
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

// Two files chosen at once are the whole pair.
form?.addEventListener("change", ({ target }) => {
  const [first, second] = form.elements.file;
  if (target === first && first.files.length > 1) second.value = "";
});
