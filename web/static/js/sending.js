// Files are sent by script, so that a mistake leaves the form as it was: no page can fill them in again.
import { failure, showError } from "./base.js";

/** Post a form's body, and go where the answer leads. The form has a [data-send] button and a [data-fault] region. */
export async function sendFiles(form, body) {
  const [send, fault] = ["[data-send]", "[data-fault]"].map((selector) => form.querySelector(selector));
  const label = send.textContent;
  const restore = () => Object.assign(send, { disabled: false, textContent: label });
  if (send.disabled) return;
  Object.assign(send, { disabled: true, textContent: "Uploading…" });
  addEventListener("pageshow", restore, { once: true });
  try {
    const reply = await fetch(form.action, { method: "POST", body, headers: { "X-Fragment": "1" } });
    if (reply.ok) return location.assign(reply.url);
    const { message, offer } = await failure(reply);
    showError(fault, message, offer);
  } catch {
    showError(fault, "The upload was cut off. Check that lexdb is running and the files are still there, and send them again.");
  }
  restore();
}
