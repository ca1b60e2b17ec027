// The frame: tabs, Undo, keys, and drawing whichever view the history's state names.

import { cardView } from "./card.js";
import { $, allSent, button, change, el, fetched, get, go, latestOnly, revisit, say, unsent } from "./common.js";
import { gridView } from "./grid.js";
import { namesView } from "./names.js";
import { hush, pointView } from "./points.js";

const TABS = [
  { tab: "questions", label: "Questions", view: pointView, empty: "No question is open, and no name is in doubt." },
  { tab: "twins", label: "Duplicates", view: pointView, empty: "Nobody, and no place, seems to be listed twice." },
  { tab: "people", label: "People", view: namesView },
  { tab: "places", label: "Places", view: namesView },
  { tab: "dates", label: "Dates", view: pointView, empty: "No date falls outside anyone’s life." },
  { tab: "private", label: "Private", view: pointView, empty: "Nothing is held back, and no story looks delicate." },
  { tab: "photos", label: "Photos", view: gridView },
];
let keys = {};
let undo = null;

for (const tab of TABS) {
  tab.count = el("span", { class: "count" });
  tab.button = button([tab.label, " ", tab.count], () => go({ tab: tab.tab }));
  $("tabs").append(tab.button);
}

// A view gives its content, and may give keys, a tray for the foot of the page, and what to do once shown.
const build = latestOnly(async (state) => {
  await allSent();
  const at = TABS.findIndex(({ tab }) => tab === state.tab);
  return (state.file ? cardView : TABS[at].view)(state, TABS[at], TABS[at + 1]);
});

async function draw() {
  hush();
  keys = {};
  const state = history.state;
  const view = await build(state);
  if (!view) return;
  for (const { tab, button } of TABS) button.setAttribute("aria-current", tab === state.tab);
  $("view").replaceChildren(view.content);
  $("tray").replaceChildren(view.tray ?? "");
  keys = view.keys ?? {};
  $("view").scrollTop = 0;
  ($("view").querySelector("[data-first]") ?? $("view").querySelector("h2")).focus();
  view.shown?.();
}

const summarise = latestOnly(() => get("summary"));

async function takeStock() {
  const summary = await summarise();
  if (!summary) return;
  undo = summary.undo;
  if (!undo && document.activeElement === $("undo")) $("view").querySelector("h2").focus();
  $("undo").hidden = !undo;
  $("undo").title = undo?.message ?? "";
  $("finish").hidden = !summary.is_alone;
  $("to-sitting").hidden = summary.is_alone;
  document.title = `Proof-reading ${summary.title}: Foci Voice`;
  for (const tab of TABS.filter(({ empty }) => empty)) {
    tab.counting ??= latestOnly(() => get("count", { queue: tab.tab }));
    const count = await tab.counting();
    if (count === null) return;
    tab.count.textContent = count;
    tab.count.classList.toggle("none", count === "0");
  }
}

async function undoLast() {
  await allSent();
  const { undo: last } = await get("summary");
  if (!last) return say("There is nothing to undo.");
  await change({ do: "revert", change: last.change });
  revisit();
}

async function finish() {
  await allSent();
  await fetched("finish", { method: "POST" });
  removeEventListener("keydown", onKey);
  document.body.replaceChildren(el("main", { class: "ended" },
    el("h1", { tabindex: -1 }, "Proof-reading is finished"),
    el("p", {}, "Every change is saved. You can close this page.")));
  document.querySelector("h1").focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const act = key === "u" ? undoLast : keys[key];
  if (!act || (isTyping && !["Escape", "PageUp", "PageDown"].includes(key))) return;
  event.preventDefault();
  if (!event.repeat) act();
}

$("undo").onclick = undoLast;
$("finish").onclick = finish;
addEventListener("keydown", onKey);
addEventListener("popstate", draw);
addEventListener("changed", () => setTimeout(takeStock)); // after the view has asked for what comes next
addEventListener("unhandledrejection", (event) => say(event.reason.message, true));
addEventListener("beforeunload", (event) => {
  document.activeElement.blur(); // which saves a field that she was typing in
  if (unsent) event.preventDefault();
});
if (!history.state) history.replaceState({ tab: TABS[0].tab }, "");
draw().finally(takeStock);
