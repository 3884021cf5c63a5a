// The writing desk. All changes go through one queue, each on top of the revision before it.
import { call, explain, leave, whenSent } from "./api.js";
import { keepUnsaved, keptIn } from "./keeping.js";

const SAVE_AFTER = 1200;
const SAVE_AT_LEAST_EVERY = 10_000;
const RETRY_AFTER = 4000;
const POLL_EVERY = 400;
const REVISIONS_SHOWN = 200;
const DOING = {
  outline: "The assistant is proposing an outline…",
  draft: "The assistant is writing a draft…",
  revise: "The assistant is revising…",
  questions: "The assistant is reading…",
  audit: "The assistant is auditing…",
};
const LOCATOR = /^(https?:\/\/|www\.|doi:|10\.\d{4,}\/)\S+$/i;

const $ = (id) => document.getElementById(id);
const desk = $("desk").dataset;
const [outline, text] = [$("outline"), $("text")];
const typed = () => ({ outline: outline.value, text: text.value });
const isDirty = () => outline.value !== stored.outline || text.value !== stored.text || Boolean(unanswered);
const mayPass = ({ status }) => [0, 401, 403, 429].includes(status) || status >= 500;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
// The server counts code points, and a browser counts UTF-16 units.
const place = (units) => [...text.value.slice(0, units)].length;

let stored = { number: Number(desk.revision), ...typed() };
let unanswered; // A save that the server may or may not have.
let beforeChange; // The revision that Undo goes back to.
let queue = Promise.resolve();
let pauseTimer, deadline;
const acting = new Set();
const runningJob = keptIn("localStorage", [desk.api, "job"]);
const [left, keep] = keepUnsaved(desk.api, () => (isDirty() ? { base: stored.number, unanswered, ...typed() } : null));
text.selectionStart = text.selectionEnd = text.value.length;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function enqueue(work) {
  queue = queue.then(work).catch((error) => {
    explain($("trouble"), error);
    $("trouble").hidden = !$("conflict").hidden;
    if (mayPass(error) && isDirty()) saveSoon(RETRY_AFTER);
  }).then(() => {
    keep();
    $("saved").textContent = isDirty() ? "Not saved" : `Saved as revision ${stored.number}`;
  });
}

function saveSoon(delay) {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(saveNow, delay);
  deadline ??= setTimeout(saveNow, SAVE_AT_LEAST_EVERY);
}

function saveNow() {
  clearTimeout(pauseTimer);
  clearTimeout(deadline);
  deadline = null;
  enqueue(() => save().then(listRevisions));
}

async function change(method, path, body) {
  try {
    return await call(method, desk.api + path, { base: stored.number, ...body });
  } catch (error) {
    if (!mayPass(error)) unanswered = null;
    if (error.status === 409 && (await catchUp())) error.message = "This draft had a newer revision, which is now shown. Nothing else was done.";
    throw error;
  }
}

// A newer revision conflicts only with unsaved text. Returns whether one was loaded.
async function catchUp() {
  const newest = await call("GET", desk.api);
  if (newest.number === stored.number) return false;
  if (isDirty()) $("conflict").hidden = false;
  else show(newest);
  return !isDirty();
}

async function save() {
  // A save whose reply was lost is sent again first, or the next would conflict with it.
  if (unanswered) await send(unanswered);
  if (isDirty()) await send(typed());
}

async function send(content) {
  unanswered = content;
  keep();
  stored = { ...(await change("PUT", "", content)), ...content };
  unanswered = null;
  $("trouble").hidden = true;
}

function show(revision, cursor = text.selectionStart) {
  beforeChange = stored;
  $("undo").textContent = `Undo: back to revision ${stored.number}`;
  $("undo").hidden = !stored.text && !stored.outline;
  [outline.value, text.value] = [revision.outline, revision.text];
  // A browser gives every line the same ending, which is no change of the author's.
  stored = { ...revision, ...typed() };
  text.selectionStart = text.selectionEnd = cursor;
}

// Saves first, and holds the boxes still while the server changes their text.
function act(doing, work) {
  if (acting.has(doing)) return;
  acting.add(doing);
  enqueue(async () => {
    $("trouble").hidden = true;
    $("saved").textContent = doing;
    outline.readOnly = text.readOnly = true;
    try {
      await save();
      await work();
      await listRevisions();
    } finally {
      acting.delete(doing);
      outline.readOnly = text.readOnly = false;
    }
  });
}

async function showAdvice(path) {
  const reply = await fetch(path);
  if (!reply.ok || reply.redirected) throw new Error("That could not be shown. Reload the page.");
  $("advice").innerHTML = await reply.text();
  $("advice").focus();
}

function assist(aid) {
  const section = { start: place(text.selectionStart), end: place(text.selectionEnd), request: $("request").value };
  act(DOING[aid], async () => follow((await change("POST", "/assist", { aid, ...section })).id));
}

// The job is remembered, so that a reloaded page waits for it and does not write against it.
async function follow(id) {
  const path = `/api/v1/jobs/${id}`;
  runningJob.write(id);
  let job;
  while (!job || job.state === "queued" || job.state === "running") {
    if (job) await pause(POLL_EVERY);
    job = await call("GET", path).catch((error) => {
      if (error.status === 404) return { state: "gone" };
      explain($("trouble"), error);
      $("trouble").hidden = false;
      return { state: "running" };
    });
  }
  runningJob.write(null);
  $("trouble").hidden = true;
  await catchUp();
  if (job.state === "gone") return;
  if (job.state !== "done") throw new Error(job.error ?? "That was cancelled.");
  if (!job.result.revision) await showAdvice(`${desk.study}/advice/${id}`);
  await call("DELETE", path);
}

const restore = ({ outline, text }) => change("PUT", "", { outline, text }).then(show);

function resultRow(source) {
  const insert = make("button", { className: "plain" }, source.figure ? "Insert the figure" : "Cite this");
  insert.addEventListener("click", () => {
    const body = { at: place(text.selectionEnd), reference: source.reference, figure: source.figure };
    act("Inserting…", async () => {
      const inserted = await change("POST", "/insert", body);
      show(inserted, [...inserted.text].slice(0, inserted.cursor).join("").length);
      text.focus();
    });
  });
  const isLinked = /^https?:\/\//.test(source.url ?? "");
  const title = isLinked ? make("a", { href: source.url, target: "_blank", rel: "noreferrer" }, source.title) : source.title;
  const picture = source.figure ? [make("img", { src: `/api/v1/figures/${source.figure}`, alt: "" })] : [];
  const about = make("p", { className: "note" }, make("b", {}, source.note && `${source.note}. `), title);
  return make("li", {}, ...picture, make("p", {}, source.text), about, insert);
}

function revisionRow({ number, saved_at, words, aid }) {
  const button = make("button", { className: "plain" }, `Restore ${number}`);
  button.addEventListener("click", () => act("Restoring…", async () => {
    await restore(await call("GET", `${desk.api}/revisions/${number}`));
    text.focus();
  }));
  const about = [new Date(saved_at).toLocaleString(), `${words} words`, aid].filter(Boolean).join(" · ");
  return make("li", {}, make("span", { className: "note" }, about), button);
}

async function listRevisions() {
  if (!$("revisions").open) return;
  const revisions = await call("GET", `${desk.api}/revisions`);
  const shown = revisions.filter((each, age) => age < REVISIONS_SHOWN || each.aid);
  $("revisions").querySelector("ul").replaceChildren(...shown.map(revisionRow));
}

function endConflict(keepMine) {
  enqueue(async () => {
    const theirs = await call("GET", desk.api);
    // Either way both texts stay among the revisions.
    stored = await call("PUT", desk.api, { base: theirs.number, ...typed() });
    if (!keepMine) await restore(theirs);
    $("conflict").hidden = $("trouble").hidden = true;
    text.focus();
  });
}

for (const box of [outline, text]) {
  box.addEventListener("input", () => {
    $("saved").textContent = "Not saved";
    $("undo").hidden = true; // It would take this writing back too.
    keep();
    saveSoon(SAVE_AFTER);
  });
}
for (const button of document.querySelectorAll("[data-aid]")) {
  button.addEventListener("click", () => {
    const { aid, replaces } = button.dataset;
    if (replaces && $(replaces).value.trim() && !confirm(`This replaces your ${replaces}. Undo brings it back.`)) return;
    assist(aid);
  });
}
$("request").addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && assist("revise"));
$("undo").addEventListener("click", () => act("Undoing…", async () => {
  await restore(beforeChange);
  text.focus();
}));
$("keep-mine").addEventListener("click", () => endConflict(true));
$("take-theirs").addEventListener("click", () => endConflict(false));
$("preview").addEventListener("click", () => act("Saving…", () => showAdvice(`${desk.page}/preview`)));
$("revisions").addEventListener("toggle", () => enqueue(listRevisions));
$("submit").addEventListener("click", () => {
  if (!confirm("Submit this answer? It cannot be changed afterwards.")) return;
  act("Submitting…", async () => {
    await change("POST", "/submit");
    await leave(desk.study);
  });
});
whenSent($("search"), async () => {
  const query = $("query").value.trim();
  $("search-note").textContent = "Searching…";
  try {
    const where = LOCATOR.test(query) ? "lookup" : $("where").value;
    const found = await call("POST", `${desk.api}/search`, { where, query });
    $("results").replaceChildren(...found.map(resultRow));
    $("search-note").textContent = found.length ? "A reference goes in at the cursor." : "Nothing was found. Try other words.";
  } catch (error) {
    $("search-note").textContent = "";
    throw error;
  }
});
document.addEventListener("visibilitychange", () => document.hidden && isDirty() && saveNow());

if (left) {
  // It goes on top of the revision that it was typed on, so newer work is not overwritten unasked.
  stored = { number: left.base };
  ({ unanswered, outline: outline.value, text: text.value } = left);
  saveNow();
} else if (runningJob.read()) {
  act("The assistant is working…", () => follow(runningJob.read()));
} else if ("new" in desk) {
  assist("outline");
}
