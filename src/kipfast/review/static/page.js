// The header, the tabs and the keyboard.

import { $, all, make, onClick, send, showSummary, step } from "./common.js";
import * as documents from "./documents.js";
import * as history from "./history.js";
import * as queue from "./queue.js";

const TABS = { documents, queue, history };
const ARROWS = { arrowdown: "j", arrowup: "k", arrowright: "n", arrowleft: "p" };
const MOVES = Object.values(ARROWS);

let tab = "documents";

async function show(name = tab) {
  tab = name;
  for (const button of all("[data-tab]")) button.ariaPressed = button.dataset.tab === tab;
  for (const main of all("main")) main.hidden = main.id !== tab;
  await Promise.all([TABS[tab].refresh(), showSummary()]);
}

async function travel(direction) {
  await history.travel(direction);
  await show();
}

async function download(format) {
  const response = await send(`export.${format}?scope=${$("[name=scope]:checked").value}`);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: `reviewed.${format}` }).click();
  URL.revokeObjectURL(href);
  $("#export").hidePopover();
}

function onKey(event) {
  const key = ARROWS[event.key.toLowerCase()] ?? event.key.toLowerCase();
  if (event.target.matches("input, select")) {
    if (key === "escape" || key === "enter") event.target.blur();
    return;
  }
  const isCommand = event.ctrlKey || event.metaKey;
  // A held key may move the focus, but must not decide a whole list.
  const isHeld = event.repeat && (!MOVES.includes(key) || document.body.ariaBusy === "true");
  if (event.altKey || isHeld) return;
  if (key === (isCommand ? "z" : "u")) step(() => travel(event.shiftKey ? "redo" : "undo"));
  else if (isCommand) return;
  else if (key === "/") $("#search").select();
  else if (key === "?") $("#help").togglePopover();
  else if (key === "escape") return getSelection().removeAllRanges();
  else if (Object.hasOwn(TABS[tab].keys, key)) step(TABS[tab].keys[key]);
  else return;
  event.preventDefault();
}

for (const button of all("[data-tab]")) button.onclick = onClick(() => show(button.dataset.tab));
for (const button of all("[data-export]")) button.onclick = onClick(() => download(button.dataset.export));
for (const direction of ["undo", "redo"]) $(`#${direction}`).onclick = () => step(() => travel(direction));
addEventListener("keydown", onKey);
addEventListener("opendocument", ({ detail }) =>
  step(async () => {
    await documents.load(detail);
    await show("documents");
  }));
step(show);
