// Calls the API as the signed-in user, and sends each form that has data-call="METHOD PATH".
import { copyOf, csrfToken } from "./keeping.js";

const SIGNED_OUT = "You were signed out. Keep this page open, sign in again in another tab, and then go on here.";

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function call(method, path, body) {
  const headers = { "X-CSRF-Token": csrfToken() };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const reply = await fetch(path, { method, headers, body }).catch(() => {
    throw new Refused("The server is not answering. Keep this page open, and try again.", 0);
  });
  const content = await reply.json().catch(() => null);
  if (reply.status === 401) throw new Refused(SIGNED_OUT, reply.status);
  if (!reply.ok) throw new Refused(content?.detail ?? `The server answered ${reply.status}.`, reply.status);
  return content;
}

export function explain(alert, error) {
  alert.textContent = error.message;
  if (error.status !== 401) return;
  alert.append(" ", Object.assign(document.createElement("a"), { href: "/login?next=/studies", target: "_blank", textContent: "Sign in" }));
}

// Opens `address`, or this page again. It ends only if Back returns here, so nothing is sent twice meanwhile.
export function leave(address) {
  if (address) location.assign(address);
  else location.reload();
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

// Runs `work` when the form is sent. A failure shows above the form, which keeps what was typed.
export function whenSent(form, work) {
  const alert = Object.assign(document.createElement("p"), { className: "notice problem", role: "alert" });
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (busy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
    busy = true;
    alert.remove();
    try {
      await work(event.submitter);
    } catch (error) {
      explain(alert, error);
      form.before(alert);
      alert.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  });
}

// A name that ends in [] gathers a list.
function fieldsOf(form, button) {
  if (form.querySelector("[type=file]")) return new FormData(form);
  const fields = {};
  for (const field of form.elements) {
    const { name, value, type } = field;
    if (!name || (type === "submit" && field !== button) || (!value && "optional" in field.dataset)) continue;
    if (name.endsWith("[]")) {
      const list = (fields[name.slice(0, -2)] ??= []);
      if (type !== "checkbox" || field.checked) list.push(value);
    } else {
      fields[name] = type === "checkbox" ? field.checked : value;
    }
  }
  return fields;
}

for (const form of document.querySelectorAll("form[data-call]")) {
  whenSent(form, async (button) => {
    const [method, path] = form.dataset.call.split(" ");
    const made = await call(method, path, fieldsOf(form, button));
    const next = form.dataset.next;
    copyOf(form).write(null);
    await leave(next && (made?.id || !next.includes("{id}")) && next.replace("{id}", made?.id));
  });
}
