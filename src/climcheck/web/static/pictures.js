// A picture that is pasted or dropped is read, and its text goes into the review's box, where it
// can be corrected before anything is checked. Other pages hand it over to that one.
import { call } from "./api.js";

const HANDED_OVER = "climcheck-picture";
const box = document.querySelector("textarea[data-takes-pictures]");
const status = document.querySelector("[data-picture-status]");
const { from_picture: fromPicture, file: picker } = box.form.elements;
let queue = Promise.resolve();

function say(notes, problems = []) {
  const notice = (className) => (textContent) => Object.assign(document.createElement("p"), { className, textContent });
  status.replaceChildren(...problems.map(notice("notice problem")), ...notes.map(notice("notice")));
}

function show({ texts, notes, problems }) {
  say(notes, problems);
  if (!texts.length) return;
  box.value = [box.value.trimEnd(), ...texts].filter(Boolean).join("\n\n");
  fromPicture.value = "true";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
}

async function read(pictures) {
  say(["Reading the picture…"]);
  const texts = [], notes = new Set(), problems = [];
  for (const picture of pictures) {
    const body = new FormData();
    body.append("file", picture);
    try {
      const { text, ocr, warnings } = await call("POST", "/api/v1/review/picture", body);
      texts.push(text);
      problems.push(...warnings);
      notes.add(`${ocr.note} Correct any slips before you go on.`);
      if (ocr.left_out.length) notes.add(`Left out: ${ocr.left_out.join(" | ")}`);
    } catch (error) {
      problems.push(error.message);
    }
  }
  const reading = { texts, notes: [...notes], problems };
  if (fromPicture || !texts.length) return show(reading);
  texts.unshift(box.value.trim());
  sessionStorage.setItem(HANDED_OVER, JSON.stringify(reading));
  say([]);
  location.assign("/review");
}

function take(files) {
  const pictures = [...files].filter((file) => file.type.startsWith("image/"));
  if (pictures.length) queue = queue.then(() => read(pictures));
  return pictures.length > 0;
}

addEventListener("paste", (event) => {
  // A word processor copies a picture of the selection along with its text.
  const text = event.clipboardData.getData("text/plain").trim();
  const files = [...event.clipboardData.files];
  const isWords = /\s/.test(text) && !files.some((file) => text.includes(file.name));
  if (!isWords && take(files)) event.preventDefault();
});

addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  if (take(files)) return;
  if (picker && files.length === 1) picker.files = files;
  else say([], ["That is no picture. Documents are reviewed one at a time, on the review page."]);
});

if (fromPicture) {
  box.addEventListener("input", () => {
    if (!box.value) fromPicture.value = "";
  });
  const handedOver = sessionStorage.getItem(HANDED_OVER);
  sessionStorage.removeItem(HANDED_OVER);
  if (handedOver) show(JSON.parse(handedOver));
}
