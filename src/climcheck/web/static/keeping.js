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
const propertyOf = (field) => (isTick(field) ? "checked" : "value");
// Two hidden fields belong with the text: the ruling that it was typed over, and that a picture gave it.
const TYPED = ":is(textarea, select, input:not([type=hidden], [type=password], [type=file]))[name], [name=replaces], [name=from_picture]";
const OVERTAKEN = "The editor’s verdict has changed since you typed this. The form shows your unsent text, and not the newer verdict.";

export function copyOf(form) {
  const place = [...document.forms].filter((each) => addressOf(each) === addressOf(form)).indexOf(form);
  // A refused form comes back at another address than its page's.
  const page = form.elements.form_page?.value || location.pathname + location.search;
  return keptIn("sessionStorage", [page, addressOf(form), place]);
}

function fillIn(form, kept) {
  const changed = [...form.querySelectorAll(TYPED)].filter((field) => labelOf(field) in kept && kept[labelOf(field)] !== field[propertyOf(field)]);
  if (changed.every((field) => field.type === "hidden")) return;
  for (const field of changed) {
    field[propertyOf(field)] = kept[labelOf(field)];
    field.closest("details")?.setAttribute("open", "");
  }
  if (!changed.includes(form.elements.replaces)) return;
  form.before(Object.assign(document.createElement("p"), { className: "notice problem", role: "status", textContent: OVERTAKEN }));
}

// Within its tab, a form is filled in again until it is sent.
// Reload and Back bring back even a sent one, as the server may not have been there.
export function keepInput(form) {
  const copy = copyOf(form);
  const keep = () => copy.write({ fields: Object.fromEntries([...form.querySelectorAll(TYPED)].map((field) => [labelOf(field), field[propertyOf(field)]])) });
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if ("returned" in form.dataset) keep();
  else if (copy.read()?.sent && !isReturn) copy.write(null);
  else fillIn(form, copy.read()?.fields ?? {});
  // On a slow line, typing may begin before this script arrives.
  if (!copy.read() && [...form.querySelectorAll("textarea[name]")].some((box) => box.value !== box.defaultValue)) keep();
  form.addEventListener("input", keep);
  // On the window, it hears last, so it knows whether the sending was called off.
  addEventListener("submit", (event) => {
    if (event.target === form && !event.defaultPrevented) copy.write({ ...copy.read(), sent: true });
  });
}
