// Requests, and the pieces that every tab is made of. Text only ever becomes text nodes.

const token = new URLSearchParams(location.search).get("token") ?? "";
const TOAST_MILLISECONDS = 3000;
const ICONS = {
  accept: "M3 8.5l3.5 3.5 6.5-8",
  refuse: "M8 2a6 6 0 100 12A6 6 0 008 2zM4 4l8 8",
  remove: "M4 4l8 8M12 4l-8 8",
};
const DEEDS = {
  accept: "Accepted", refuse: "Refused", remove: "Removed from its list", restore: "Put back",
  unrefuse: "Allowed again", finish: "Done", reopen: "Reopened", add: "Added", reject: "Refused",
  forget: "Forgot", learn: "Learned", queue: "Queued", rebase: "Moved to the glossary",
  "add keywords": "Added author keywords",
};

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const clamp = (value, list) => Math.max(0, Math.min(value, list.length - 1));
export const describe = (change) => `${DEEDS[change.action] ?? change.action}: ${change.summary}`;

export function make(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export async function send(path, options = {}) {
  const headers = { "X-Kipfast-Token": token, "Content-Type": "application/json" };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch(() => {
    throw new Error("kipfast review has stopped. Your decisions are saved; start it again.");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(failure.error);
}

export const get = async (path, query = {}) =>
  (await send(`${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body = {}) =>
  (await send(path, { method: "POST", body: JSON.stringify(body) })).json();

let toastTimer;
export function toast(message, failure = false) {
  Object.assign($("#toast"), { textContent: message, hidden: false });
  $("#toast").classList.toggle("failure", failure);
  clearTimeout(toastTimer);
  if (!failure) toastTimer = setTimeout(() => ($("#toast").hidden = true), TOAST_MILLISECONDS);
}

// Steps run one after another, so a quick typist's next key acts on what the last one left.
let latest = Promise.resolve();
export function step(work) {
  document.body.ariaBusy = true;
  if ($("#toast").matches(".failure")) $("#toast").hidden = true;
  const own = (latest = latest
    .then(work)
    .catch((error) => toast(error.message, true))
    .then(() => {
      if (own === latest) document.body.ariaBusy = false;
    }));
}

// The rows move after a decision, so a double click's second half would hit another phrase.
export const onClick = (work) => (event) => {
  event.stopPropagation();
  if (event.detail <= 1) step(work);
};

export function meter(share) {
  const bar = make("span.meter");
  bar.style.width = `${Math.max(100 * share, 4)}%`;
  return bar;
}

export function iconButton(action, title, work, properties = {}) {
  const [icon, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag));
  icon.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", ICONS[action]);
  icon.append(path);
  const own = { title, ariaLabel: title, onclick: onClick(work), ...properties };
  return make(`button.${action}`, own, icon);
}

export function fill(list, rows, whenEmpty) {
  const nodes = document.createDocumentFragment();
  for (const row of rows.length ? rows : [make("li.empty", {}, whenEmpty)]) nodes.append(row);
  list.replaceChildren(nodes);
}

export function setCurrent(list, position) {
  [...list.children].forEach((row, i) => (row.ariaCurrent = i === position));
  list.children[position]?.scrollIntoView({ block: "nearest" });
}

export function pager(bar, { total, offset, size, items }, turn) {
  const button = (label, ariaLabel, to, disabled) =>
    make("button", { ariaLabel, disabled, onclick: () => step(() => turn(to)) }, label);
  const range = total ? `${number(offset + 1)}–${number(offset + items.length)} of ` : "";
  bar.replaceChildren(
    button("‹", "Previous page", offset - size, offset === 0),
    make("span.muted", {}, range + number(total)),
    button("›", "Next page", offset + size, offset + size >= total),
  );
}

export async function showSummary() {
  const { profile, glossary, documents, done, queued } = await get("summary");
  const name = (path) => path.split(/[\\/]/).pop();
  $("#about").textContent =
    `${name(profile)} on ${name(glossary)} · ${number(done)} of ${number(documents)} done`;
  $("#about").title = profile;
  Object.assign($("#queued"), { textContent: number(queued), hidden: !queued });
}
