// Every photo, to read through, or to choose many and change them at once.

import { $, button, change, counted, el, forgetTrouble, form, get, go, labelled, latestOnly, nameOf, pager, picture,
  remember, revisit } from "./common.js";

const chosen = new Set();
let chosenFrom = ""; // a choice outlasts a turn of the page, but not another search
let hasStories = false;

export const filterOf = ({ words, folder, thing }) => ({ words: words ?? "", folder: folder ?? "", thing: thing ?? "" });

export async function gridView(state) {
  const filter = filterOf(state);
  const page = state.page ?? 0;
  const [sheet, { folders, gaps }] = await Promise.all([get("grid", { ...filter, page }), get("folders")]);
  if (page && !sheet.tiles.length) return gridView({ ...state, page: 0 });
  if (chosenFrom !== JSON.stringify(filter)) chosen.clear();
  chosenFrom = JSON.stringify(filter);

  const tray = trayFor(state, showChoice);
  const boxes = sheet.tiles.map((tile) => el("input", { type: "checkbox", "aria-label": `Choose ${nameOf(tile)}` }));
  let anchor = null;

  function showChoice() {
    sheet.tiles.forEach(({ file }, n) => (boxes[n].checked = chosen.has(file)));
    tray.hidden = !chosen.size;
    tray.querySelector("strong").textContent = `${counted(chosen.size, "photo")} chosen`;
  }

  function choose(n, isRange) {
    const isOn = !chosen.has(sheet.tiles[n].file);
    const from = isRange ? anchor ?? n : n;
    for (const { file } of sheet.tiles.slice(Math.min(from, n), Math.max(from, n) + 1)) {
      chosen[isOn ? "add" : "delete"](file);
    }
    anchor = n;
    showChoice();
  }

  function open(file) {
    remember({ page, on: file });
    go({ ...state, file, perPage: sheet.per_page, isLeafing: false });
  }

  const list = el("ul", { class: `tiles${hasStories ? " stories" : ""}` }, sheet.tiles.map((tile, n) => el("li", {},
    el("div", {
      class: "frame",
      onclick(event) {
        choose(n, event.shiftKey);
        boxes[n].focus({ preventScroll: true });
      },
    }, picture(tile), boxes[n], tile.is_omitted && el("span", { class: "badge" }, "Left out")),
    el("button", { class: "words", onclick: () => open(tile.file) },
      el("b", {}, nameOf(tile)), " ", tile.caption || (tile.story ? "" : "Not described yet."),
      tile.doubtful.length > 0 && [" ", el("mark", {}, `Unsure: ${tile.doubtful.join(", ")}`)],
      el("span", { class: "told" }, " ", tile.story)))));
  moveByArrows(list, boxes, (n) => open(sheet.tiles[n].file), choose);
  const last = boxes[sheet.tiles.findIndex(({ file }) => file === state.on)];
  last?.toggleAttribute("data-first");

  async function chooseAll() {
    for (const file of await get("files", filter)) chosen.add(file);
    showChoice();
    tray.querySelector("input").focus();
  }
  const stories = el("input", {
    type: "checkbox", checked: hasStories, onchange: () => list.classList.toggle("stories", hasStories = stories.checked),
  });
  showChoice();
  return {
    content: el("section", {},
      finder(state, folders, gaps),
      el("div", { class: "row" },
        el("h2", { tabindex: -1 }, counted(sheet.total, "photo"), state.thing && ` with ${state.name}`),
        state.thing && button("Show all", () => go({ tab: "photos" })),
        sheet.total > 0 && [button("Choose all", chooseAll), el("label", {}, stories, " Show the stories")],
        !Object.values(filter).some(Boolean) && shortcuts(gaps)),
      list,
      pager(page, sheet, (to) => revisit({ page: to, on: null }))),
    tray,
    keys: { t: () => tray.querySelector("input").focus() },
  };
}

const gapName = (gap, count) => `${gap[0].toUpperCase()}${gap.slice(1)} (${count.toLocaleString("en")})`;

// To the cards that lack a date, a place or people.
const shortcuts = (gaps) => Object.entries(gaps).slice(0, 3).filter(([, count]) => count)
  .map(([gap, count]) => button(gapName(gap, count), () => go({ tab: "photos", words: gap }), { class: "gap" }));

function finder(state, folders, gaps) {
  const find = (changes) => go({ ...state, page: 0, on: null, ...changes });
  const isGap = Object.hasOwn(gaps, state.words);
  const words = el("input", { type: "search", value: isGap ? "" : state.words });
  const options = (all, chosenOne) => all.map(([value, label]) => el("option", { value, selected: value === chosenOne }, label));
  const lacking = Object.entries(gaps).filter(([gap, count]) => count || gap === state.words)
    .map(([gap, count]) => [gap, gapName(gap, count)]);
  // Focus returns to a list that was changed, since on some systems each arrow key changes it.
  const select = (name, all) => el("select", {
    "data-first": state.on === `#${name}`, onchange: (event) => find({ [name]: event.target.value, on: `#${name}` }),
  }, options(all, state[name]));
  return form(() => find({ words: words.value }), { class: "row", role: "search" },
    labelled("Show", select("words", [["", "Everything"], ...lacking])),
    folders.length > 0 && labelled("Folder", select("folder", [["", "All"], ...folders.map((name) => [name, name])])),
    labelled("Search", words), el("button", {}, "Find"));
}

// One photo is in the order of Tab at a time, and the arrows move among them.
function moveByArrows(list, boxes, open, choose) {
  function rest(at) {
    [...list.children].forEach((item, n) => {
      for (const stop of item.querySelectorAll("input, button")) stop.tabIndex = n === at ? 0 : -1;
    });
  }
  const indexOf = (event) => [...list.children].indexOf(event.target.closest("li"));
  rest(0);
  list.addEventListener("focusin", (event) => {
    rest(indexOf(event));
    if (event.target.matches(":focus-visible")) event.target.closest("li").scrollIntoView({ block: "nearest" });
  });
  list.addEventListener("keydown", (event) => {
    const at = indexOf(event);
    const across = getComputedStyle(list).gridTemplateColumns.split(" ").length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (event.altKey || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (!by) return open(at);
    if (!boxes[at + by]) return;
    if (event.shiftKey) {
      for (let n = Math.min(at, at + by); n <= Math.max(at, at + by); n += 1) if (!boxes[n].checked) choose(n);
    }
    boxes[at + by].focus();
  });
}

function trayFor(state, showChoice) {
  const suggested = (kind) => {
    const known = el("datalist", { id: `known-${kind}` });
    const ask = latestOnly((find) => get("names", { kind, find }));
    const input = el("input", {
      list: known.id,
      async oninput() {
        const things = (await ask(input.value.split(" (")[0]))?.things;
        const isShared = (name) => things.filter((other) => other.name === name).length > 1;
        if (things) known.replaceChildren(...things.map(({ name, label }) => el("option", { value: isShared(name) ? label : name })));
      },
    });
    return [input, known];
  };
  const date = el("input");
  const [place, places] = suggested("places");
  const [person, people] = suggested("people");

  async function make(order) {
    if (tray.inert) return;
    const focused = document.activeElement;
    tray.inert = true;
    const isMade = await change({ ...order, files: [...chosen] });
    tray.inert = false;
    if (!isMade) return focused.focus();
    const last = [...chosen].pop();
    chosen.clear();
    if (tray.isConnected) revisit({ on: last });
  }
  const fill = (without) => make({ do: "fill", date: date.value, place: place.value, person: person.value, without });
  const chooseNone = () => {
    chosen.clear();
    forgetTrouble();
    showChoice();
    $("view").querySelector(".tiles [tabindex='0']")?.focus();
  };
  const tray = form(fill, { "aria-label": "Change the chosen photos" },
    el("div", { class: "row" }, labelled("Date", date), labelled("Place", place), labelled("Add", person),
      el("button", { class: "main" }, "Set"), places, people),
    el("div", { class: "row" }, el("strong", { role: "status" }),
      state.isPerson && button(`Take ${state.name} off`, () => fill(state.thing)),
      button("Leave out of the book", () => make({ do: "omit", is_omitted: true })),
      button("Put back in", () => make({ do: "omit", is_omitted: false })),
      button("Choose none", chooseNone)));
  person.placeholder = "a person";
  person.ariaLabel = "Add a person";
  return tray;
}
