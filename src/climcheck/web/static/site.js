// Every page works without this. It only spares people reloads and slips.
import { csrfToken, keepInput } from "./keeping.js";

const POLL_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 3000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Keeps a running job's progress fresh, and shows the result when there is one.
async function follow(region) {
  const offline = document.querySelector("[data-offline]");
  let shown;
  for (;;) {
    const reply = await fetch(region.dataset.follow).catch(() => null);
    offline.hidden = reply !== null && reply.status < 500;
    if (offline.hidden) {
      if (reply.status !== 200 || reply.redirected) return location.reload();
      const fresh = await reply.text();
      if (fresh !== shown) region.innerHTML = shown = fresh;
    }
    await pause(offline.hidden && !document.hidden ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
}

document.querySelectorAll("[data-follow]").forEach(follow);

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  for (const field of event.target.querySelectorAll("[name=csrf_token]")) field.value = csrfToken();
});

// The second click of a double click presses nothing, not even a button that has just appeared.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

document.querySelectorAll("form[method=post], form[data-call], #ballot").forEach(keepInput);

for (const box of document.querySelectorAll("textarea[data-enter-sends]")) {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
}

for (const button of document.querySelectorAll("[data-copy-link]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(location.origin + location.pathname);
    button.textContent = "Link copied";
  });
}

for (const warning of document.querySelectorAll("[data-needs-https]")) {
  warning.hidden = isSecureContext;
}
