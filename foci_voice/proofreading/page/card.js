// One card, with every field to type over. Each is saved as she leaves it.

import { allSent, button, change, el, form, get, labelled, nameOf, picture, revisit } from "./common.js";
import { filterOf } from "./grid.js";

const FIELDS = {
  people: "Who", place: "Where", date: "When", occasion: "Event", title: "Title", keywords: "Keywords", story: "Story",
};
let leafing = { filter: "", files: [] }; // kept, so that mending a card does not take it out of the run

export async function cardView(state) {
  const { file } = state;
  const { tile, fields } = await get("card", { file });
  const filter = JSON.stringify(filterOf(state));
  if (state.tab === "photos" && !(state.isLeafing && leafing.filter === filter)) {
    leafing = { filter, files: await get("files", filterOf(state)) };
  }
  const files = state.tab === "photos" && leafing.files.includes(file) ? leafing.files : [file];
  const at = files.indexOf(file);

  const inputs = {};
  async function save(field) {
    const input = inputs[field];
    const isSaved = await change({ do: "correct", file, field, value: input.value, was: fields[field] });
    input.ariaInvalid = isSaved ? null : "true";
    if (!isSaved) return;
    const now = (await get("card", { file })).fields; // a title follows the names and the place
    if (input.value === fields[field] || document.activeElement !== input) input.value = now[field];
    for (const [name, other] of Object.entries(inputs)) if (other.value === fields[name]) other.value = now[name];
    Object.assign(fields, now);
  }
  for (const field of Object.keys(FIELDS)) {
    inputs[field] = el(field === "story" ? "textarea" : "input", { onchange: () => save(field) });
    inputs[field].value = fields[field];
  }

  // What could not be saved holds her here once, so that she sees why.
  async function leave(onwards) {
    const wasRefused = Object.values(inputs).some((input) => input.ariaInvalid);
    heading.focus();
    await allSent();
    const refused = Object.values(inputs).find((input) => input.ariaInvalid);
    if (refused && !wasRefused) refused.focus();
    else onwards();
  }
  const turn = (by) => files[at + by] && leave(() => revisit({ file: files[at + by], isLeafing: true }));
  const close = () => leave(() => revisit({ file: null, on: file, page: state.perPage && Math.floor(at / state.perPage) }));
  const omitted = el("input", {
    type: "checkbox",
    checked: tile.is_omitted,
    async onchange() {
      if (!(await change({ do: "omit", files: [file], is_omitted: omitted.checked }))) omitted.checked = !omitted.checked;
    },
  });
  const heading = el("h2", { tabindex: -1 }, nameOf(tile));
  return {
    content: el("section", { class: "beside" },
      form(() => {}, { class: "panel card" },
        el("div", { class: "row moves" }, heading,
          files.length > 1 && [
            button("← Back", () => turn(-1), { disabled: at === 0 }),
            button("Next →", () => turn(1), { disabled: at + 1 === files.length })],
          button("Close", close)),
        Object.entries(FIELDS).map(([field, label]) => labelled(label, inputs[field])),
        el("label", {}, omitted, " Leave this photo out of the book")),
      el("div", { class: "photos" },
        el("figure", {}, el("div", { class: "frame" }, picture(tile, true)), el("figcaption", {}, file)))),
    keys: {
      Escape: close, ArrowLeft: () => turn(-1), ArrowRight: () => turn(1), PageUp: () => turn(-1), PageDown: () => turn(1),
    },
  };
}
