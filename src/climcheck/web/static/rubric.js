import { call, whenSent } from "./api.js";

const form = document.querySelector("#rubric");
const list = form.querySelector("ul");
const add = form.querySelector("#add");

add.addEventListener("click", () => {
  list.append(form.querySelector("template").content.cloneNode(true));
  list.lastElementChild.querySelector("textarea").focus();
});

list.addEventListener("click", (event) => {
  if (!event.target.matches("button")) return;
  event.target.closest("li").remove();
  add.focus();
});

whenSent(form, async (button) => {
  const criteria = [...list.children].map((row) => ({
    text: row.querySelector("textarea").value.trim(),
    weight: row.querySelector("input").valueAsNumber,
  }));
  await call("PUT", form.dataset.api, {
    question_id: form.dataset.question,
    base: Number(form.dataset.version),
    cheat_sheet: form.elements.cheat_sheet.value,
    criteria: criteria.filter((each) => each.text),
    approve: button?.value === "approve",
  });
  location.reload();
});
