// The offer to load a language: one click loads it, shows the progress, and sends again what was refused.
import { fetchHtml, showError } from "./base.js";

const PAUSE = 700; // milliseconds between looks at the job

class LanguageOffer extends HTMLElement {
  connectedCallback() {
    this.progress = this.querySelector("[data-progress]");
    this.action = this.querySelector("[data-action]") ?? {};
    this.querySelector("button")?.addEventListener("click", () => this.accept());
    if (this.job) this.follow();
  }

  get job() {
    return this.progress.querySelector("[data-state]")?.dataset;
  }

  accept() {
    this.action.hidden = true;
    if (!this.dataset.load) return this.goOn();
    // Picked now, so that typing on while it loads stays in this language.
    this.pick();
    this.follow(this.dataset.load, { method: "POST", body: new URLSearchParams({ lang: this.dataset.lang }) });
  }

  async follow(...request) {
    try {
      if (request.length) this.progress.innerHTML = await fetchHtml(...request);
      while (["queued", "running"].includes(this.job.state)) {
        await new Promise((wake) => setTimeout(wake, PAUSE));
        if (!this.isConnected) return;
        this.progress.innerHTML = await fetchHtml(this.job.follow);
      }
      if (this.job.state === "done") return this.isConnected && this.goOn();
    } catch (error) {
      showError(this.progress, error.message);
    }
    this.action.hidden = false;
  }

  /** Choose the language in the form that was refused, and return that form. */
  pick() {
    const picker = (this.closest("form, section") ?? this.closest("main")).querySelector("select[name=lang]");
    if (picker && !this.dataset.then) picker.value = this.dataset.lang;
    return picker?.form;
  }

  goOn() {
    const { lang, then } = this.dataset;
    for (const option of document.querySelectorAll(`[data-loadable] > [value="${CSS.escape(lang)}"]`)) {
      const { selected, parentElement: group } = option;
      group.previousElementSibling.append(option);
      option.selected = selected;
    }
    if (then) return post(then, lang);
    const form = this.pick();
    if (form) form.requestSubmit();
    else location.reload();
  }
}

function post(action, lang) {
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  form.append(Object.assign(document.createElement("input"), { name: "lang", value: lang }));
  document.body.append(form);
  form.requestSubmit();
}

customElements.define("language-offer", LanguageOffer);
