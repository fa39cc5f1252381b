// The first tab: the documents, the open one's phrases, and its text.

import {
  $, all, clamp, counted, describe, fill, get, iconButton, make, meter, onClick, pager, post,
  setCurrent, showSummary, step, toast,
} from "./common.js";
import { highlight, selectedText, showText } from "./text.js";
import { reasons } from "./why.js";

const TYPING_MILLISECONDS = 200;

let listing = null;
let open = null;
let view = "keyphrases";
let position = 0;

const place = () => listing.items.findIndex((item) => item.index === open?.index);
const indexInAddress = () => Math.max(Number.parseInt(location.hash.slice(1)) || 1, 1) - 1;

async function loadList(offset = listing?.offset ?? indexInAddress()) {
  listing = await get("documents", { search: $("#search").value, show: $("#show").value, offset });
  const rows = listing.items.map(({ index, title, id, phrases, progress }) =>
    make(`li.row.${progress}`, { onclick: onClick(() => load(index)) },
      make("span.title", {}, title || `${id} (no text)`),
      make("small.line", {}, phrases.join(" · "))));
  fill($("#document-list"), rows, "No document matches.");
  pager($("#document-pager"), listing, turn);
  setCurrent($("#document-list"), place());
}

async function turn(offset, last = false) {
  await loadList(offset);
  if (listing.items.length) await load(listing.items.at(last ? -1 : 0).index);
}

async function move(by) {
  const { items, offset, size, total } = listing;
  const next = by > 0
    ? items.find((item) => item.index > open.index)
    : items.findLast((item) => item.index < open.index);
  if (next) await load(next.index);
  else if (by > 0 ? offset + size < total : offset > 0) await turn(offset + by * size, by < 0);
}

function phraseRow(phrase, i) {
  const { text, status, mark, score, occurrences, concept, name, listed } = phrase;
  const refused = status === "refused";
  const removed = mark === "removed";
  const button = (action, title, ariaPressed, disabled = false) =>
    iconButton(action, title, () => decide(action, phrase), { ariaPressed, disabled });
  const count = view === "keyphrases" && counted(occurrences, "use");
  const details = [count, concept && `${concept} ${name ?? ""}`].filter(Boolean).join(" · ");
  const figure = view === "nouns" ? `${occurrences}×` : (score?.toFixed(2) ?? "–");
  return make(`li.row.phrase.${status}.${listed ? "" : "out"}`, { onclick: onClick(() => focus(i, true)) },
    make("span.score", {}, figure, score !== null && meter(score)),
    make("span.words", {},
      make("b", {}, text),
      make("small.line", { title: details },
        make("span.pill", {}, status),
        removed && !refused && make("span.pill.removed", {}, "removed"),
        details)),
    make("span.actions", {},
      button("accept", "Accept into the glossary (A)", listed && mark === "accepted"),
      button("refuse", refused ? "Allow again (R)" : "Refuse in every document (R)", refused),
      button("remove", removed ? "Put back (X)" : "Remove from this list (X)", removed, refused)));
}

// Opens a document. The focus goes to the phrase with `key` if it is there.
export async function load(index, key) {
  const isAnother = index !== open?.index;
  open = await get(`documents/${index}`, { view });
  history.replaceState(null, "", `#${index + 1}`);
  $("#source").textContent = [open.id, open.journal, open.year].filter(Boolean).join(" · ");
  $("#finish").textContent = open.done ? "Reopen" : "Done";
  $("#finish").title = open.done ? "Reopen this list (D)" : "Keep this list and go on (D)";
  $("#finish").classList.toggle("primary", !open.done);
  for (const button of all("[data-view]")) button.ariaPressed = button.dataset.view === view;
  fill($("#phrases"), open.phrases.map(phraseRow), "No phrases. Select some text to add one.");
  const positionOf = (wanted) => open.phrases.findIndex((phrase) => phrase.key === wanted);
  showText(open, (clicked) => step(() => focus(positionOf(clicked))));
  if (isAnother) position = $("#article").scrollTop = 0;
  if (listing) setCurrent($("#document-list"), place());
  await focus(positionOf(key) < 0 ? position : positionOf(key));
}

async function focus(to, reveal = false) {
  position = clamp(to, open.phrases);
  const phrase = open.phrases[position];
  setCurrent($("#phrases"), phrase ? position : -1);
  highlight(phrase, reveal);
  const why = phrase && (await get(`documents/${open.index}/why`, { key: phrase.key }));
  $("#why").replaceChildren(...(phrase ? reasons(phrase, why) : []));
}

async function record(decision, nextKey) {
  const change = await post("decisions", { ...decision, index: open.index });
  toast(describe(change));
  await load(open.index, nextKey ?? change.key);
  await loadList();
}

// Refusing and removing take themselves back. Otherwise the focus moves on to the next phrase.
async function decide(action, phrase = open.phrases[position]) {
  if (!phrase || (action === "remove" && phrase.status === "refused")) return;
  const reverse = { refuse: phrase.status === "refused" && "unrefuse", remove: phrase.mark === "removed" && "restore" };
  position = open.phrases.findIndex((each) => each.key === phrase.key);
  const next = open.phrases[position + 1];
  const nextKey = !reverse[action] && next?.listed ? next.key : phrase.key;
  await record({ action: reverse[action] || action, key: phrase.key, text: phrase.text }, nextKey);
}

async function accept() {
  const text = selectedText();
  if (!text) return decide("accept");
  view = "keyphrases";
  await record({ action: "accept", text });
}

async function finish() {
  const done = !open.done;
  toast(describe(await post(`documents/${open.index}/finish`, { done })));
  await Promise.all([loadList(), showSummary(), load(open.index)]);
  if (done) await move(1);
}

async function switchTo(wanted) {
  [view, position] = [wanted, 0];
  await load(open.index);
}

export async function refresh() {
  await loadList();
  const inList = listing.items.find((item) => item.index === indexInAddress()) ?? listing.items[0];
  await load((open ?? inList).index, open?.phrases[position]?.key);
}

export const keys = {
  j: () => focus(position + 1, true),
  k: () => focus(position - 1, true),
  n: () => move(1),
  p: () => move(-1),
  a: accept,
  r: () => decide("refuse"),
  x: () => decide("remove"),
  d: finish,
  v: () => switchTo(view === "nouns" ? "keyphrases" : "nouns"),
};

let typing;
$("#search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => step(() => turn(0)), TYPING_MILLISECONDS);
};
$("#show").onchange = () => {
  $("#show").blur();
  step(() => turn(0));
};
$("#finish").onclick = onClick(finish);
$("#add").onclick = onClick(accept);
for (const button of all("[data-view]")) button.onclick = onClick(() => switchTo(button.dataset.view));
