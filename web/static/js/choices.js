// In each form, show and send only the options of the chosen method.
import "./language.js";

function showOptions() {
  for (const fields of document.querySelectorAll("fieldset[data-method]")) {
    fields.hidden = fields.disabled = fields.dataset.method !== fields.form.elements.method.value;
  }
}

document.addEventListener("input", (event) => event.target.name === "method" && showOptions());
// The browser restores the choice after Back, but only once the page has loaded.
addEventListener("pageshow", () => setTimeout(showOptions));
