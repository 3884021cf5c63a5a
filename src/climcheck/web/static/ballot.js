import { call, leave, whenSent } from "./api.js";
import { copyOf } from "./keeping.js";

const KEYS = { a: "left", t: "tie", b: "right" };
const form = document.querySelector("#ballot");

if (form) {
  const rows = [...form.querySelectorAll("[role=radiogroup]")];
  const { api, study, id } = form.dataset;

  document.addEventListener("keydown", (event) => {
    const side = KEYS[event.key.toLowerCase()];
    if (!side || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("textarea")) return;
    const row = event.target.closest("[role=radiogroup]") ?? rows.find((each) => !each.querySelector(":checked"));
    if (!row) return;
    row.querySelector(`[value=${side}]`).click();
    const next = rows[rows.indexOf(row) + 1];
    (next ? next.querySelector(":checked") ?? next.querySelector("input") : form.querySelector("button")).focus();
  });

  whenSent(form, async () => {
    const { overall, comment, ...dimensions } = Object.fromEntries(new FormData(form));
    await call("PUT", `${api}/${id}`, { winner: overall, dimensions, comment });
    copyOf(form).write(null);
    const next = await call("POST", api);
    await leave(next ? `${study}/ballots/${next.id}` : study);
  });
}
