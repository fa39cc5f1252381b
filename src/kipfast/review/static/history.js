// The third tab: every change of the profile, each of which can be undone by itself.

import { $, describe, fill, get, make, onClick, pager, post, showSummary, toast } from "./common.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let page = { offset: 0 };

export const keys = {};

// Without an id, the latest change.
export async function travel(direction, id = null) {
  const change = await post(direction, { change: id });
  toast(`${direction === "undo" ? "Undone" : "Redone"} · ${describe(change)}`);
}

export async function refresh(offset = page.offset) {
  page = await get("history", { offset });
  const rows = page.items.map((change) => {
    const onclick = onClick(async () => {
      await travel(change.undone ? "redo" : "undo", change.id);
      await Promise.all([refresh(), showSummary()]);
    });
    return make(`li.row.change.${change.undone ? "undone" : ""}`, {},
      make("small", {}, WHEN.format(new Date(change.time))),
      make("span.words", {}, describe(change)),
      make("button", { onclick }, change.undone ? "Redo" : "Undo"));
  });
  fill($("#change-list"), rows, "No changes yet.");
  pager($("#history-pager"), page, refresh);
}
