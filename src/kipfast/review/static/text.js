// The document's text: its highlights, and the words that a person selects in it.

import { $, all, make } from "./common.js";

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const MARGIN = 8;

export function showText({ segments, phrases, titled }, choose) {
  const byKey = new Map(phrases.map((phrase) => [phrase.key, phrase]));
  const paragraphs = document.createDocumentFragment();
  paragraphs.append(make("p"));
  for (const [piece, keys] of segments) {
    const best = byKey.get(keys[0]);
    piece.split(/\n\s*\n/).forEach((text, i) => {
      if (i) paragraphs.append(make("p"));
      const onclick = () => getSelection().isCollapsed && choose(best.key);
      const name = best && `mark.${best.status}.${best.listed ? "" : "out"}`;
      paragraphs.lastChild.append(best ? make(name, { keys, onclick }, text) : text);
    });
  }
  $("#text").classList.toggle("titled", titled);
  $("#text").replaceChildren(paragraphs);
}

export function highlight(phrase, reveal) {
  for (const mark of all("#text mark")) {
    const focused = mark.keys.includes(phrase?.key);
    mark.classList.toggle("focused", focused);
    mark.style.setProperty("--tone", focused ? `var(--${phrase.status})` : "");
  }
  if (reveal) $("#text .focused")?.scrollIntoView({ block: "nearest" });
}

// The selection within its first paragraph, widened to whole words; "" if there is none.
export function selectedText() {
  const selection = getSelection();
  if (selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const paragraph = all("#text p").find((each) => each.contains(range.startContainer));
  if (!paragraph) return "";
  const before = new Range();
  before.setStart(paragraph, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const text = paragraph.textContent;
  const joined = (at) => WORD_CHARACTER.test(text[at - 1] ?? "") && WORD_CHARACTER.test(text[at] ?? "");
  let start = before.toString().length;
  let end = start + range.toString().length;
  while (joined(start)) start--;
  while (joined(end)) end++;
  return text.slice(start, end).replace(/^[\s.,;:]+|[\s.,;:]+$/g, "");
}

function offerToAdd() {
  const [text, button] = [selectedText(), $("#add")];
  button.hidden = !text;
  if (!text) return;
  button.textContent = `Add “${text}”`;
  const { left, bottom } = getSelection().getRangeAt(0).getBoundingClientRect();
  button.style.left = `${Math.min(left, innerWidth - button.offsetWidth - MARGIN)}px`;
  button.style.top = `${Math.min(bottom + MARGIN, innerHeight - button.offsetHeight)}px`;
}

document.addEventListener("selectionchange", offerToAdd);
$("#article").addEventListener("scroll", offerToAdd);
// The button must not catch a drag that passes over it, nor clear the selection when pressed.
$("#text").addEventListener("pointerdown", () => ($("#add").inert = true));
document.addEventListener("pointerup", () => ($("#add").inert = false));
$("#add").addEventListener("mousedown", (event) => event.preventDefault());
