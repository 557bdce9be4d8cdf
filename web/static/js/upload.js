// Files and folders dropped anywhere on the page go into the upload form.
import { fill } from "./base.js";
import "./choices.js";
import { sendFiles } from "./sending.js";

const TABLE = /\.(csv|tsv|tab|jsonl?|ndjson|xls[xm]?|ods)$/i;
const PREVIEWED_FILES = 20;
const PREVIEWED_BYTES = 20 * 2 ** 20; // of one file, which is sent twice

const form = document.querySelector("form.upload");
if (form) enhance(form.elements.file, form.querySelector("[data-send]"));

function enhance(input, send) {
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  const previews = form.querySelector("[data-previews]");
  const fault = form.querySelector("[data-fault]");

  function choose(files) {
    const transfer = new DataTransfer();
    files.sort((one, other) => one.name.localeCompare(other.name));
    for (const file of files) transfer.items.add(file);
    input.files = transfer.files;
    offerTextColumn();
    send.focus();
  }

  // Tables are shown with a choice of their columns. For any others, a column's name can be typed.
  async function offerTextColumn() {
    const files = [...input.files];
    const tables = files.filter((file) => TABLE.test(file.name));
    const shown = tables.filter((file) => file.size <= PREVIEWED_BYTES).slice(0, PREVIEWED_FILES);
    const hasArchive = files.some((file) => /\.zip$/i.test(file.name));
    form.querySelector("[data-tables]").hidden = !hasArchive && shown.length === tables.length;
    previews.replaceChildren();
    fault.replaceChildren();
    if (!shown.length && !previews.hasAttribute("aria-busy")) return;
    const body = new FormData();
    for (const file of shown) body.append("file", file);
    await fill(previews, form.dataset.preview, { method: "POST", body });
    markChosen();
  }

  function markChosen() {
    for (const select of previews.querySelectorAll("[data-text]")) {
      for (const cell of select.closest("fieldset").querySelectorAll("[data-column]")) {
        cell.classList.toggle("chosen", cell.dataset.column === select.value);
      }
    }
  }

  function upload(event) {
    event.preventDefault();
    const body = new FormData(form);
    body.delete("text_column");
    for (const field of form.querySelectorAll("[name=text_column]")) {
      if (!field.closest("[hidden]")) body.append("text_column", field.value);
    }
    sendFiles(form, body);
  }

  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    form.classList.add("dragging");
  });

  document.addEventListener("dragleave", () => form.classList.remove("dragging"));

  document.addEventListener("drop", async (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dragging");
    const found = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
    });
    choose((await Promise.all(found)).flat());
  });

  const folder = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  folder.addEventListener("change", () => choose([...folder.files].map((file) => named(file, file.webkitRelativePath))));
  const folderButton = form.querySelector("[data-folder]");
  folderButton.hidden = false;
  folderButton.addEventListener("click", () => folder.click());

  input.addEventListener("change", offerTextColumn);
  form.addEventListener("submit", upload);
  previews.addEventListener("change", markChosen);
  previews.addEventListener("click", (event) => {
    const cell = event.target.closest("[data-column]");
    if (!cell) return;
    cell.closest("fieldset").querySelector("[data-text]").value = cell.dataset.column;
    markChosen();
  });
  addEventListener("pageshow", () => {
    if (!previews.children.length) setTimeout(offerTextColumn);
  });
  offerTextColumn();
}

function named(file, path) {
  return new File([file], path);
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [named(await new Promise((...ends) => entry.file(...ends)), entry.fullPath.slice(1))];
  const reader = entry.createReader();
  const children = [];
  // A reader gives a folder's entries a hundred at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) children.push(...some);
  return (await Promise.all(children.map(filesUnder))).flat();
}
