// Copying identifiers, opening the hyponym tree, and centring the picture on a narrow screen.

import { fetchHtml, fill, showError } from "./base.js";

async function copy(button) {
  getSelection().selectAllChildren(button);
  // The clipboard API exists only on HTTPS and localhost.
  const copied = await navigator.clipboard?.writeText(button.textContent).then(() => true, () => false);
  if (!copied && !document.execCommand("copy")) return;
  getSelection().removeAllRanges();
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
}

async function showMore(link) {
  const row = link.parentElement;
  if (link.ariaDisabled) return;
  link.ariaDisabled = "true";
  try {
    row.insertAdjacentHTML("afterend", await fetchHtml(link.dataset.more));
    row.nextElementSibling?.querySelector("summary, a").focus({ preventScroll: true });
    row.remove();
  } catch (error) {
    link.ariaDisabled = null;
    showError(row.querySelector("div") ?? row.appendChild(document.createElement("div")), error.message);
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".copy");
  if (button) copy(button);
  const link = event.target.closest("[data-more]");
  if (!link) return;
  event.preventDefault();
  showMore(link);
});

// A toggle does not bubble, so it is caught on its way down.
document.addEventListener("toggle", ({ target }) => {
  const url = target.open && target.dataset.branches;
  if (url && !target.querySelector("li")) fill(target.querySelector("ul"), url);
}, true);

const picture = document.querySelector(".picture");
if (picture) picture.scrollLeft = (picture.scrollWidth - picture.clientWidth) / 2;
