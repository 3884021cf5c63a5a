import { call, leave, whenSent } from "./api.js";
import { keepUnsaved } from "./keeping.js";

const $ = (id) => document.getElementById(id);
const form = $("rubric");
const list = form.querySelector("ul");
const { api, question } = form.dataset;
const version = Number(form.dataset.version);
const typed = () => ({
  cheat_sheet: form.elements.cheat_sheet.value,
  criteria: [...list.children]
    .map((row) => ({ text: row.querySelector("textarea").value.trim(), weight: row.querySelector("input").valueAsNumber }))
    .filter((each) => each.text),
});

let saved = JSON.stringify(typed());
let base = version;
const [left, keep] = keepUnsaved([api, question], () => (JSON.stringify(typed()) === saved ? null : { base, ...typed() }));

function noteEdits() {
  $("unsaved").hidden = !keep();
}

function addRow({ text, weight }) {
  list.append(form.querySelector("template").content.cloneNode(true));
  list.lastElementChild.querySelector("input").value = weight;
  return Object.assign(list.lastElementChild.querySelector("textarea"), { value: text });
}

async function finish(settled) {
  saved = JSON.stringify(settled);
  keep();
  await leave();
}

if (left) {
  base = left.base;
  form.elements.cheat_sheet.value = left.cheat_sheet;
  list.replaceChildren();
  left.criteria.forEach(addRow);
  noteEdits();
  $("restored").hidden = $("unsaved").hidden;
  $("overtaken").hidden = base === version;
}

form.addEventListener("input", noteEdits);
$("discard").addEventListener("click", () => confirm("Discard your unsaved edits?") && finish(typed()));
$("add").addEventListener("click", () => addRow({ text: "", weight: 1 }).focus());
list.addEventListener("click", (event) => {
  if (!event.target.matches("button")) return;
  event.target.closest("li").remove();
  $("add").focus();
  noteEdits();
});

whenSent(form, async (button) => {
  const edits = typed();
  await call("PUT", api, { question_id: question, base: version, ...edits, approve: button?.value === "approve" });
  await finish(edits);
});
