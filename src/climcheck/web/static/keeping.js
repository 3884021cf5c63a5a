// What this browser keeps for the account that a page was made for.

const token = document.querySelector("meta[name=csrf-token]");
const account = token?.dataset.account ?? "";

// A browser may refuse to store anything, or be full. The page then works without the copy.
export function keptIn(storage, name) {
  const key = JSON.stringify([account, name]);
  const attempt = (use) => {
    try {
      return use(window[storage]);
    } catch {
      return null;
    }
  };
  return {
    read: () => attempt((store) => JSON.parse(store.getItem(key))),
    write: (value) => attempt((store) => (value ? store.setItem(key, JSON.stringify(value)) : store.removeItem(key))),
  };
}

// Signing in again ends the session that open tabs were made for, so they use the newest page's token.
const newestToken = keptIn("localStorage", "token");
if (token) newestToken.write(token.content);
export const csrfToken = () => newestToken.read() ?? token?.content ?? "";

// Keeps what `unsaved` gives, which outlives the tab, and asks before the page is left with any.
// Returns the copy that an earlier page left, and a function to call after each change.
export function keepUnsaved(name, unsaved) {
  const copy = keptIn("localStorage", name);
  const left = copy.read();
  let own = JSON.stringify(left);
  function keep() {
    const now = unsaved();
    // Another tab's copy is not this one's to clear.
    if (now || JSON.stringify(copy.read()) === own) copy.write(now);
    own = JSON.stringify(now);
    return now;
  }
  addEventListener("beforeunload", (event) => keep() && event.preventDefault());
  addEventListener("pagehide", keep);
  return [left, keep];
}

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const addressOf = (form) => form.getAttribute("action") ?? form.dataset.call ?? form.dataset.api;
const labelOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const typedFields = (form) => form.querySelectorAll(":is(textarea, select, input:not([type=hidden], [type=password], [type=file]))[name]");

export function copyOf(form) {
  const place = [...document.forms].filter((each) => addressOf(each) === addressOf(form)).indexOf(form);
  return keptIn("sessionStorage", [location.pathname + location.search, addressOf(form), place]);
}

// Within its tab, a form is filled in again after Reload or Back, as when the server was not there.
export function keepInput(form) {
  const copy = copyOf(form);
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (!isReturn || "returned" in form.dataset) copy.write(null);
  const kept = copy.read() ?? {};
  for (const field of typedFields(form)) {
    const property = isTick(field) ? "checked" : "value";
    if ((kept[labelOf(field)] ?? field[property]) === field[property]) continue;
    field[property] = kept[labelOf(field)];
    field.closest("details")?.setAttribute("open", "");
  }
  form.addEventListener("input", () => {
    const entries = [...typedFields(form)].map((field) => [labelOf(field), isTick(field) ? field.checked : field.value]);
    copy.write(Object.fromEntries(entries));
  });
}
