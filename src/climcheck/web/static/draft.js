// The writing desk. All changes go through one queue, each on top of the revision before it.
import { call, whenSent } from "./api.js";

const SAVE_AFTER = 1200;
const RETRY_AFTER = 4000;
const POLL_EVERY = 400;
const REVISIONS_SHOWN = 200;
const LOCATOR = /^(https?:\/\/|www\.|doi:|10\.\d{4,}\/)\S+$/i;

const $ = (id) => document.getElementById(id);
const desk = $("desk").dataset;
const [outline, text] = [$("outline"), $("text")];
const typed = () => ({ outline: outline.value, text: text.value });
const isDirty = () => outline.value !== stored.outline || text.value !== stored.text;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
// The server counts code points, and a browser counts UTF-16 units.
const place = (units) => [...text.value.slice(0, units)].length;

let stored = { number: Number(desk.revision), ...typed() };
let queue = Promise.resolve();
let timer;
text.selectionStart = text.selectionEnd = text.value.length;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function enqueue(work) {
  queue = queue.then(work).catch((error) => {
    $("trouble").textContent = error.message;
    $("trouble").hidden = !$("conflict").hidden;
    if (error.status === 0 && isDirty()) saveSoon(RETRY_AFTER);
  }).then(() => {
    $("saved").textContent = isDirty() ? "Not saved" : `Saved as revision ${stored.number}`;
  });
}

function saveSoon(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => enqueue(save), delay);
}

async function change(method, path, body) {
  try {
    return await call(method, desk.api + path, { base: stored.number, ...body });
  } catch (error) {
    if (error.status === 409 && (await call("GET", desk.api)).number !== stored.number) {
      $("conflict").hidden = false;
    }
    throw error;
  }
}

async function save() {
  if (!isDirty()) return;
  stored = await change("PUT", "", typed());
  $("trouble").hidden = true;
}

function show(revision) {
  const cursor = text.selectionStart;
  stored = revision;
  [outline.value, text.value] = [revision.outline, revision.text];
  // A browser gives every line the same ending, which is no change of the author's.
  stored = { ...revision, ...typed() };
  text.selectionStart = text.selectionEnd = cursor;
}

// Saves first, and holds the boxes still while the server changes their text.
function act(doing, work) {
  enqueue(async () => {
    $("trouble").hidden = true;
    $("saved").textContent = doing;
    outline.readOnly = text.readOnly = true;
    try {
      await save();
      await work();
    } finally {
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
  act("The assistant is working…", async () => {
    let job = await change("POST", "/assist", { aid, ...section });
    while (job.state === "queued" || job.state === "running") {
      await pause(POLL_EVERY);
      job = await call("GET", `/api/v1/jobs/${job.id}`);
    }
    if (job.state !== "done") throw new Error(job.error ?? "That was cancelled.");
    if (job.result.revision) show(job.result.revision);
    else await showAdvice(`${desk.study}/advice/${job.id}`);
    await call("DELETE", `/api/v1/jobs/${job.id}`);
  });
}

function resultRow(source) {
  const insert = make("button", { className: "plain" }, source.figure ? "Insert the figure" : "Cite this");
  insert.addEventListener("click", () => {
    const body = { at: place(text.selectionEnd), reference: source.reference, figure: source.figure };
    act("Inserting…", async () => show(await change("POST", "/insert", body)));
  });
  const isLinked = /^https?:\/\//.test(source.url ?? "");
  const title = isLinked ? make("a", { href: source.url, target: "_blank", rel: "noreferrer" }, source.title) : source.title;
  const picture = source.figure ? [make("img", { src: `/api/v1/figures/${source.figure}`, alt: "" })] : [];
  const about = make("p", { className: "note" }, make("b", {}, source.note && `${source.note}. `), title);
  return make("li", {}, ...picture, make("p", {}, source.text), about, insert);
}

function revisionRow({ number, saved_at, words, aid }) {
  const restore = make("button", { className: "plain" }, `Restore ${number}`);
  restore.addEventListener("click", () => act("Restoring…", async () => {
    const old = await call("GET", `${desk.api}/revisions/${number}`);
    show(await change("PUT", "", { outline: old.outline, text: old.text }));
    await listRevisions();
  }));
  const about = [new Date(saved_at).toLocaleString(), `${words} words`, aid].filter(Boolean).join(" · ");
  return make("li", {}, make("span", { className: "note" }, about), restore);
}

async function listRevisions() {
  const revisions = await call("GET", `${desk.api}/revisions`);
  const shown = revisions.filter((each, age) => age < REVISIONS_SHOWN || each.aid);
  $("revisions").querySelector("ul").replaceChildren(...shown.map(revisionRow));
}

function endConflict(keepMine) {
  enqueue(async () => {
    const theirs = await call("GET", desk.api);
    // Either way both texts stay among the revisions.
    stored = await call("PUT", desk.api, { base: theirs.number, ...typed() });
    if (!keepMine) show(await change("PUT", "", { outline: theirs.outline, text: theirs.text }));
    $("conflict").hidden = $("trouble").hidden = true;
  });
}

for (const box of [outline, text]) {
  box.addEventListener("input", () => {
    $("saved").textContent = "Not saved";
    saveSoon(SAVE_AFTER);
  });
}
for (const button of document.querySelectorAll("[data-aid]")) {
  button.addEventListener("click", () => assist(button.dataset.aid));
}
$("keep-mine").addEventListener("click", () => endConflict(true));
$("take-theirs").addEventListener("click", () => endConflict(false));
$("preview").addEventListener("click", () => act("Saving…", () => showAdvice(`${desk.page}/preview`)));
$("revisions").addEventListener("toggle", () => $("revisions").open && enqueue(listRevisions));
$("submit").addEventListener("click", () => {
  if (!confirm("Submit this answer? It cannot be changed afterwards.")) return;
  act("Submitting…", async () => {
    await change("POST", "/submit");
    location.assign(desk.study);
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
addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());

if ("new" in desk) assist("outline");
