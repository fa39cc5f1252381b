// The second tab: phrases that learning proposes, each with its uses.

import {
  $, clamp, counted, describe, fill, get, iconButton, make, onClick, pager, post, setCurrent,
  showSummary, toast,
} from "./common.js";

let page = { offset: 0, items: [] };
let position = 0;

export async function refresh(offset = page.offset) {
  if (offset !== page.offset) position = 0;
  page = await get("queue", { offset });
  const rows = page.items.map((phrase, i) =>
    make("li.row.phrase", { onclick: onClick(() => focus(i)) },
      make("span.words", {},
        make("b", {}, phrase.text),
        make("small.line", {}, `picked in ${counted(phrase.documents, "paper")} · ${phrase.source}`)),
      make("span.actions", {},
        iconButton("accept", "Accept into the glossary (A)", () => decide("accept", i)),
        iconButton("refuse", "Refuse in every document (R)", () => decide("refuse", i)))));
  fill($("#queue-list"), rows, "Nothing waits. Find new phrases in these documents, or run kipfast learn --queue.");
  pager($("#queue-pager"), page, refresh);
  await focus(position);
}

function use({ index, title, pieces: [before, phrase, after] }) {
  const onclick = () => dispatchEvent(new CustomEvent("opendocument", { detail: index }));
  const [opening, closing] = [before.replace(/^\S*\s/, "… "), after.replace(/\s\S*$/, " …")];
  return make("div.use", {},
    make("button.line", { onclick }, title),
    make("p", {}, opening, make("mark.new", {}, phrase), closing));
}

async function focus(to) {
  position = clamp(to, page.items);
  const phrase = page.items[position];
  setCurrent($("#queue-list"), phrase ? position : -1);
  const uses = phrase ? (await get("contexts", { text: phrase.text })).map(use) : [];
  const none = make("p.empty", {}, phrase && "These documents do not use it in this spelling.");
  $("#contexts").replaceChildren(...(uses.length ? uses : [none]));
  $("#contexts").scrollTop = 0;
}

async function decide(action, at = position) {
  if (!page.items[at]) return;
  const { key, text } = page.items[(position = at)];
  toast(describe(await post("decisions", { action, key, text })));
  await Promise.all([refresh(), showSummary()]);
}

export const keys = {
  j: () => focus(position + 1),
  k: () => focus(position - 1),
  a: () => decide("accept"),
  r: () => decide("refuse"),
};

$("#fill").onclick = onClick(async () => {
  const label = $("#fill").textContent;
  Object.assign($("#fill"), { textContent: "Reading…", disabled: true });
  const { queued } = await post("queue").finally(() =>
    Object.assign($("#fill"), { textContent: label, disabled: false }));
  toast(`Queued ${counted(queued, "new phrase")}`);
  await Promise.all([refresh(), showSummary()]);
});
