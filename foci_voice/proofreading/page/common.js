// Building elements, asking the program, and saying what came of it.

export const $ = (id) => document.getElementById(id);

// Text is only ever added as text. Attributes that are false or missing are left off.
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const button = (label, onclick, more = {}) => el("button", { type: "button", onclick, ...more }, label);
export const labelled = (label, input) => el("label", { class: "field" }, el("span", {}, label), input);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const address = (route, query = {}) => `${route}?${new URLSearchParams(query)}`;
export const nameOf = (tile) => (tile.number ? `Card ${tile.number}` : tile.file.split("/").pop());

export function form(onsubmit, attributes, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return el("form", { onsubmit: submit, autocomplete: "off", ...attributes }, ...children);
}

export function picture(tile, isLarge) {
  const turns = tile.turns !== null && { turns: tile.turns };
  const src = address("picture", { file: tile.file, ...turns, ...(isLarge && { large: 1 }) });
  const image = el("img", { loading: "lazy", src, alt: isLarge ? tile.caption || "The photo" : "" });
  image.onerror = () => image.replaceWith(el("span", { class: "no-picture" }, "This photo cannot be shown."));
  return image;
}

export function pager(page, { total, per_page: size }, turnTo) {
  const pages = Math.ceil(total / size);
  if (pages < 2) return null;
  const number = el("input", { type: "number", min: 1, max: pages, value: page + 1, required: true });
  return form(() => turnTo(number.value - 1), { class: "row pager" },
    button("← Earlier", () => turnTo(page - 1), { disabled: page === 0 }),
    el("label", {}, "Page ", number, ` of ${pages.toLocaleString("en")}`),
    button("Later →", () => turnTo(page + 1), { disabled: page + 1 >= pages }));
}

export function say(text, isTrouble = false) {
  $("message").textContent = text;
  $("status").classList.toggle("trouble", isTrouble);
}

export const forgetTrouble = () => $("status").classList.contains("trouble") && say("");

export async function fetched(url, options) {
  const reply = await fetch(url, options).catch(() => null);
  if (reply?.ok) return reply;
  const gone = "Foci Voice is not answering. If it has been closed, open it again: all earlier changes are saved.";
  throw new Error((await reply?.text()) || gone);
}

export const get = async (route, query) => (await fetched(address(route, query))).json();

// Gives a function whose answer is null if it has been called again meanwhile.
export function latestOnly(ask) {
  let calls = 0;
  return async (...values) => {
    const call = ++calls;
    const answer = await ask(...values);
    return call === calls ? answer : null;
  };
}

// Changes go one at a time, in order. Each says whether it was made.
let sending = Promise.resolve();
export let unsent = 0;
export const allSent = () => sending;

export function change(order) {
  unsent += 1;
  sending = sending.then(() => send(order));
  return sending;
}

async function send(order) {
  let isOver = false;
  const watching = setInterval(async () => {
    const [done, total] = await get("progress");
    if (!isOver) say(total ? `Saving: ${done.toLocaleString("en")} of ${counted(total, "card")}` : "Saving…");
  }, 700);
  try {
    say(await (await fetched("change", { method: "POST", body: JSON.stringify(order) })).json());
    return true;
  } catch (fault) {
    say(fault.message, true);
    return false;
  } finally {
    isOver = true;
    clearInterval(watching);
    unsent -= 1;
    dispatchEvent(new Event("changed"));
  }
}

// Where she is lives in the history's state, so that Back works and no name gets into an address.
export function go(state) {
  forgetTrouble();
  history.pushState(state, "");
  dispatchEvent(new Event("popstate"));
}

export const remember = (changes) => history.replaceState({ ...history.state, ...changes }, "");

export function revisit(changes = {}) {
  remember(changes);
  dispatchEvent(new Event("popstate"));
}
