// The list of people, or of places: rename in place, merge, part and pin.

import { button, change, counted, el, form, get, go, labelled, latestOnly, pager, remember, revisit }
  from "./common.js";

const MOST_OFFERED = 8;

export async function namesView(state, tab) {
  const kind = state.tab;
  const list = el("div");
  const fetchPage = latestOnly((find, page) => get("names", { kind, find, page }));

  async function fill(find, page) {
    const found = await fetchPage(find, page);
    if (!found) return;
    if (page && !found.things.length) return fill(find, 0);
    const none = find ? "No name has those letters." : `No ${kind} have been named yet.`;
    list.replaceChildren(
      found.total ? el("ul", { class: "names" }, found.things.map((thing) => row(thing, kind, state.on)))
        : el("p", {}, none),
      pager(page, found, (to) => revisit({ page: to, on: null })) ?? "");
  }

  const find = el("input", {
    type: "search",
    value: state.find,
    oninput() {
      remember({ find: find.value, page: 0, on: null });
      fill(find.value, 0);
    },
  });
  await fill(state.find ?? "", state.page ?? 0);
  return {
    content: el("section", {},
      el("div", { class: "row" }, el("h2", { tabindex: -1 }, tab.label), labelled("Find", find),
        el("p", { class: "note" }, "Type over a name to change it on every card.")),
      list),
  };
}

function row(thing, kind, focused) {
  const make = async (order, on = thing.id) => (await change(order)) && revisit({ on });
  const name = el("input", {
    value: thing.name,
    spellcheck: "false",
    "aria-label": `Name of ${thing.label}`,
    "data-first": thing.id === focused,
    async onchange() {
      remember({ on: thing.id });
      if (await change({ do: "rename", thing: thing.id, value: name.value })) thing.name = name.value.trim();
      else name.value = thing.name;
    },
  });
  const drawer = el("div", { class: "drawer" });
  const action = (label, act) => button(label, act, { "aria-label": `${label} ${thing.label}` });

  // A search box with its results as buttons, under the row.
  function chooser(label, startWith, search) {
    const opener = action(label.button, () => (opener.ariaExpanded === "true" ? shut() : open()));
    const shut = () => {
      drawer.replaceChildren();
      for (const one of item.querySelectorAll("[aria-expanded]")) one.ariaExpanded = "false";
      opener.focus();
    };
    function open() {
      shut();
      opener.ariaExpanded = "true";
      const results = el("div", { class: "results", "aria-live": "polite" });
      const ask = latestOnly(search);
      async function look() {
        const found = await ask(words.value);
        const offered = found?.map((one) => button(one.label, () => make(one.order, one.order.keep)));
        if (offered) results.replaceChildren(...(offered.length ? offered : [label.none]));
      }
      const words = el("input", { type: "search", value: startWith(), oninput: look });
      drawer.append(form(() => results.querySelector("button")?.focus(),
        { onkeydown: (event) => event.key === "Escape" && shut() }, labelled(label.field, words), results));
      words.focus();
      look().then(() => item.scrollIntoView({ block: "nearest" }));
    }
    opener.ariaExpanded = "false";
    return opener;
  }

  const merge = chooser(
    { button: "Same as…", field: "Merge into", none: "No other name has those letters." },
    () => "",
    async (find) => (await get("names", { kind, find })).things.filter(({ id }) => id !== thing.id)
      .slice(0, MOST_OFFERED)
      .map((other) => ({ label: other.label, order: { do: "merge", keep: other.id, other: thing.id } })));
  const pin = kind === "places" && chooser(
    { button: "Pin…", field: "Pin to", none: "The gazetteer has no such place. Type the nearest town." },
    () => thing.name,
    (find) => get("entries", { thing: thing.id, find }));
  const photos = action(thing.photos ? counted(thing.photos, "photo") : "In stories", () => {
    remember({ on: thing.id });
    go({ tab: "photos", thing: thing.id, name: thing.name, isPerson: kind === "people" });
  });
  const item = el("li", {}, name,
    el("div", { class: "row" }, photos, merge, pin,
      thing.is_pinned && action("Unpin", () => make({ do: "pin", thing: thing.id, entry: null })),
      thing.is_merged && action("Part", () => make({ do: "unmerge", thing: thing.id }))),
    el("p", { class: "note" }, thing.notes), drawer);
  return item;
}
