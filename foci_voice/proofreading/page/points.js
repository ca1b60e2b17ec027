// One open point at a time: the photo, her words, and numbered answers.

import { address, button, change, el, fetched, form, get, go, labelled, nameOf, picture, remember, revisit }
  from "./common.js";

const MARKED = "[aria-checked=true]";
let speakers = null;
let playing = null;
let plays = 0;
let isAutomatic = true;

export function hush() {
  plays += 1;
  playing?.stop();
  playing = null;
}

async function play(query) {
  hush();
  const turn = plays;
  speakers ??= new AudioContext();
  const buffer = await speakers.decodeAudioData(await (await fetched(address("sound", query))).arrayBuffer());
  if (turn !== plays) return;
  playing = new AudioBufferSourceNode(speakers, { buffer });
  playing.connect(speakers.destination);
  playing.start();
}

export async function pointView(state, tab, nextTab) {
  const { at, count, total, point } = await get("point", { queue: state.tab, at: state.at ?? 0 });
  if (!count) {
    const onwards = button(`Go on to ${nextTab.label} →`, () => go({ tab: nextTab.tab }), { class: "main" });
    return {
      content: el("section", { class: "empty" }, el("h2", { tabindex: -1 }, tab.empty), onwards),
      keys: { ArrowRight: () => onwards.click() },
    };
  }
  const move = (by) => revisit({ at: (at + by + count) % count });
  const keys = { ArrowRight: () => move(1), ArrowLeft: () => move(-1) };
  const moves = el("div", { class: "row moves" },
    el("span", {}, `${(at + 1).toLocaleString("en")} of ${total}`),
    count > 1 && [button("← Back", keys.ArrowLeft), button("Later →", keys.ArrowRight)]);
  if (!point) {
    const text = "This card cannot be read just now.";
    return { content: el("section", { class: "empty" }, el("h2", { tabindex: -1 }, text), moves), keys };
  }

  let isBusy = false; // a double click must not answer the next point too
  async function settle(order, event) {
    if (isBusy || event?.detail > 1) return;
    isBusy = true;
    const isMade = await change(order);
    if (!panel.isConnected) return;
    isBusy = isMade || !("value" in order || "sentences" in order); // her own work is kept, to be put right
    if (isBusy) revisit({ at });
  }

  const options = point.options.map(({ label, order }, n) => {
    keys[n + 1] = () => settle(order);
    return button([el("kbd", { "aria-hidden": "true" }, `${n + 1}`), label], (event) => settle(order, event),
      { "aria-keyshortcuts": n + 1 });
  });
  const panel = el("div", { class: "panel" },
    moves,
    el("h2", { tabindex: -1 }, point.text),
    point.note && el("p", { class: "note" }, point.note),
    point.passages.some(({ text }) => text) && passages(point),
    point.sound && voice(point, keys),
    el("div", { class: "options" }, options),
    point.blank && blank(point.blank, settle, keys));
  const open = (file) => {
    remember({ at });
    go({ tab: state.tab, at, file });
  };
  keys.o = () => point.illustrations[0] && open(point.illustrations[0].tile.file);
  return {
    content: el("section", { class: "beside" }, panel,
      el("div", { class: "photos" }, point.illustrations.map((one) => figure(one, open)))),
    keys,
    shown() {
      panel.querySelector(MARKED)?.scrollIntoView({ block: "center" });
      const mayPlay = isAutomatic && navigator.userActivation?.hasBeenActive;
      if (point.sound && point.kind !== "held" && mayPlay) play(point.sound);
    },
  };
}

function figure({ tile, heading }, open) {
  return el("figure", {}, el("div", { class: "frame" }, picture(tile, true)),
    el("figcaption", {}, button(`Open ${nameOf(tile).replace("Card", "card")}`, () => open(tile.file)),
      " ", heading || tile.caption));
}

function passages({ passages: all, options }) {
  const drop = options.find(({ order }) => order.do === "drop")?.order;
  if (!drop) {
    const quoted = all.map(({ text, is_marked }) => (is_marked ? el("mark", {}, text) : text));
    return el("blockquote", { class: "story", tabindex: all.some(({ text }) => text.length > 200) && 0 }, quoted);
  }
  function toggle({ target }) {
    target.setAttribute("aria-checked", target.getAttribute("aria-checked") !== "true");
    drop.sentences = [...story.querySelectorAll(MARKED)].map((one) => one.textContent.trim());
  }
  function onkeydown(event) {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle(event);
  }
  // Not inputs or buttons, which cannot flow from line to line as a sentence does.
  const story = el("blockquote", { class: "story" }, all.map(({ text, is_marked }) => el("span",
    { role: "checkbox", tabindex: 0, "aria-checked": `${!!is_marked}`, onclick: toggle, onkeydown }, text)));
  return story;
}

function voice(point, keys) {
  keys.p = () => play(point.sound);
  const automatic = el("input", {
    type: "checkbox", checked: isAutomatic, onchange: () => (isAutomatic = automatic.checked),
  });
  return el("div", { class: "row" }, button("▶ Hear her say it", keys.p, { "aria-keyshortcuts": "P" }),
    point.kind !== "held" && el("label", {}, automatic, " Play by itself"));
}

function blank({ label, value, order }, settle, keys) {
  const input = el("input", { value, required: true, spellcheck: "false", "aria-keyshortcuts": "T" });
  keys.t = () => {
    input.focus();
    input.select();
  };
  keys.Escape = () => document.querySelector("h2").focus();
  return form(() => settle({ ...order, value: input.value }), { class: "row" },
    labelled(label, input), el("button", {}, "Save"));
}
