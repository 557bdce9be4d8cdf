// Repair the pasted text in place, so that the box and its undo history stay.
import "./language.js";
import { fill } from "./base.js";

const form = document.getElementById("paste");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  fill(document.getElementById("repair"), form.action, { method: "POST", body: new FormData(form) });
});

form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
