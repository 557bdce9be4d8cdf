// Behaviour that any page can ask for with a data attribute, and helpers for an area's own script.

const PATIENCE = 15000; // milliseconds that a live page waits for an answer
let sentForm = null; // the one whose answer the page is waiting for

/** Fetch HTML from this server. Rejects with a message that is fit to show. */
export async function fetchHtml(url, options = {}) {
  let reply;
  try {
    reply = await fetch(url, { ...options, headers: { "X-Fragment": "1" } });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error("The server does not answer. Check that lexdb is running.");
  }
  if (reply.ok) return reply.text();
  throw await failure(reply);
}

/** The error that a reply stands for. Its `offer` is the server's HTML for a way to go on, if there is one. */
export async function failure(reply) {
  const body = await reply.json().catch(() => ({}));
  const message = body.message ?? `The server answered with status ${reply.status}.`;
  return Object.assign(new Error(message), { status: reply.status, offer: body.detail?.offer });
}

export function showError(region, message, offer) {
  if (offer) return void (region.innerHTML = offer);
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: message });
  notice.setAttribute("role", "alert");
  region.replaceChildren(notice);
}

const pendingFills = new WeakMap();

/** Fill a region with a fragment or its error. A newer call for the region supersedes an older one.
 *  The region then gets the event `filled`, whose detail says whether it succeeded. */
export async function fill(region, url, options = {}) {
  pendingFills.get(region)?.abort();
  const controller = new AbortController();
  pendingFills.set(region, controller);
  region.setAttribute("aria-busy", "true");
  let succeeded = false;
  try {
    region.innerHTML = await fetchHtml(url, { ...options, signal: controller.signal });
    succeeded = true;
  } catch (error) {
    if (error.name === "AbortError") return;
    showError(region, error.message, error.offer);
  }
  region.removeAttribute("aria-busy");
  region.dispatchEvent(new CustomEvent("filled", { detail: succeeded }));
}

/** Say at the top of the window what is wrong with the connection; with no message, take that away. */
function showOutage(message) {
  document.getElementById("outage")?.remove();
  if (!message) return;
  const notice = Object.assign(document.createElement("p"), { id: "outage", className: "notice bad", role: "alert" });
  notice.textContent = `This page is not up to date. ${message}`;
  document.body.append(notice);
}

// An element with an id and data-live follows the server's rendering of this page until that drops the
// attribute. If the element or the page itself is gone, the page has become another page and is reloaded.
async function refreshLive() {
  const regions = document.querySelectorAll("[data-live]");
  if (!regions.length) return;
  try {
    if (!document.hidden && !sentForm) {
      const html = await fetchHtml(location.href, { signal: AbortSignal.timeout(PATIENCE) });
      const page = new DOMParser().parseFromString(html, "text/html");
      for (const region of sentForm ? [] : regions) {
        const fresh = page.getElementById(region.id);
        if (!fresh) return location.reload();
        morph(region, fresh);
      }
      showOutage();
    }
  } catch (error) {
    if (error.status === 404 && !sentForm) return location.reload();
    if (!document.getElementById("outage")?.textContent.endsWith(error.message)) showOutage(error.message);
  }
  setTimeout(refreshLive, 1000);
}

const isOpenState = (node, name) => name === "open" && node.matches("details");
// A control is never turned into another one, which a click that has begun would then press.
const identity = (node) => [node.nodeName, node.id, node.getAttribute?.("action"), node.getAttribute?.("href")].join();

/** Make a node like another by the least change, so that a press, the focus and what was typed all stay. */
function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.matches("[name=once], #form-error")) return;
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (isOpenState(node, name) || node.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) node.setAttribute(name, fresh.getAttribute(name));
    else node.removeAttribute(name);
  }
  const children = [...fresh.childNodes];
  children.forEach((child, index) => {
    const present = node.childNodes[index];
    if (present && identity(present) === identity(child)) morph(present, child);
    else if (present) present.replaceWith(child);
    else node.append(child);
  });
  while (node.childNodes.length > children.length) node.lastChild.remove();
}

setTimeout(refreshLive, 500);

// A form that came back with a mistake stands at the address of its page, so that a reload sends nothing.
if (document.documentElement.dataset.address) history.replaceState(null, "", document.documentElement.dataset.address);
document.getElementById("form-error")?.scrollIntoView({ block: "center" });

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  const isRepeat = sentForm === form;
  if (isRepeat || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  sentForm = form;
  // The user may stop the sending, which no event tells of. The server knows a repeat in any case.
  setTimeout(() => (sentForm = null), 3000);
});

// After Back, sending a form again is a new action.
addEventListener("pageshow", () => {
  sentForm = null;
  for (const mark of document.querySelectorAll("[name=once]")) mark.value = crypto.getRandomValues(new Uint32Array(2)).join("");
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target) || event.target.closest("a")) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && event.target.closest(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A button's data-copy is the id of the element whose text it copies.
document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const text = document.getElementById(target.dataset.copy);
  getSelection().selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected: copy it now"; // a page served without HTTPS has no clipboard
  }
});
