// A panel takes the card's place, and the talk button stays in reach.

import { $, button, make } from "./dom.js";
import { read, send } from "./link.js";

const panel = $("panel");
const WIDE = ["help", "why", "providers", "overview", "story", "layouts"]; // these take the photograph's place too

export class Panels {
  unsaved = new Map(); // what she left in a box, by photo, field and the value that she started from

  constructor({ fields, layouts, phrases }, viewNow) {
    Object.assign(this, { fields, layouts, phrases, viewNow });
  }

  get kind() {
    return panel.open ? panel.dataset.kind : null;
  }

  open(kind, heading, body, buttons = [], closes = "Close") {
    if (!panel.open) this.opener = document.activeElement;
    this.leave();
    const actions = make("div", { className: "actions" }, ...buttons, button(() => this.close(), `${closes} (Esc)`));
    const title = make("h2", { id: "panel-heading" }, heading);
    panel.dataset.kind = kind;
    panel.classList.toggle("wide", WIDE.includes(kind));
    panel.replaceChildren(make("div", { className: "body", tabIndex: 0 }, title, ...body), actions);
    panel.show();
    (panel.querySelector("textarea, .yes") ?? panel.firstChild).focus();
    const box = panel.querySelector("textarea");
    box?.setSelectionRange(box.value.length, box.value.length);
  }

  leave(isToTalk = false) {
    if (this.kind === "search" && !isToTalk) send("ask", null);
  }

  close(isToTalk = false) {
    if (!panel.open) return;
    this.leave(isToTalk);
    panel.close();
    panel.replaceChildren();
    this.opener?.focus();
  }

  closing(act) {
    return () => {
      this.close();
      act();
    };
  }

  confirm(question, act) {
    this.open("confirm", question, [], [yes(this.closing(act), "Yes (Enter)")], "No");
  }

  help(keys, press) {
    const line = (key) => button(this.closing(() => press(key)), key.label && make("kbd", {}, key.label), " ", key.does);
    this.open("help", this.phrases.help, [list(keys.map(line)), make("p", {}, this.phrases.sayings)]);
  }

  async fetched(route, drawn) {
    const slot = make("div", { ariaLive: "polite" }, this.phrases.waiting);
    this.open(route, this.phrases[route], [slot]);
    slot.replaceChildren(await read(route).then(drawn, (fault) => fault.message));
  }

  lines(route) {
    this.fetched(route, (lines) => make("pre", {}, lines.join("\n") || this.phrases.nothing));
  }

  overview() {
    const row = ({ label, search, figure, share }) => {
      if (search === null) return make("h3", {}, label);
      const bar = share !== null && make("progress", { value: share, ariaHidden: "true" });
      const show = this.closing(() => send("search", search));
      return button(show, make("span", {}, label), bar, " ", make("b", {}, figure));
    };
    this.fetched("overview", (rows) => list(rows.map(row)));
  }

  async printing() {
    const choice = ({ name, label, about, sketch }) => {
      const print = this.closing(() => send("print_catalogue", name));
      const isLast = name === this.viewNow().layout;
      const words = make("span", {}, make("b", {}, label, isLast && " (Enter)"), " ", about);
      return Object.assign(button(print, drawn(sketch), words), { className: isLast ? "yes" : "" });
    };
    const caution = make("p", { className: "remark", role: "status" });
    this.open("layouts", this.phrases.layouts, [list(this.layouts.map(choice)), caution], [], "Cancel");
    caution.textContent = await read("caution").catch((fault) => fault.message);
  }

  search() {
    const box = textBox("", () => find());
    const find = this.closing(() => send("search", box.value));
    this.open("search", this.phrases.search, [box], [yes(find, "Find")], "Cancel");
    send("ask", "search");
  }

  corrector() {
    const values = this.viewNow().card?.values ?? {};
    const line = ([field, label]) =>
      button(() => this.mend(field), make("b", {}, label), " ", make("span", {}, values[field]));
    this.open("corrector", this.phrases.corrector, [list(Object.entries(this.fields).map(line))], [], "Cancel");
  }

  // The correction goes to the photo that it was opened on, though a spoken "Next" moves on meanwhile.
  mend(field) {
    const { file, card, mending_hints: hints } = this.viewNow();
    const value = card?.values[field] ?? "";
    const name = JSON.stringify([file, field, value]);
    const box = textBox(value, () => save());
    box.value = this.unsaved.get(name) ?? value;
    const remark = make("p", { className: "remark", role: "alert" }, box.value !== value && this.phrases.unsaved);
    const save = async () => {
      const refusal = box.value.trim() !== value && (await send("edit", field, box.value, file));
      remark.textContent = refusal || "";
      if (refusal) return box.focus();
      this.unsaved.delete(name);
      if (box.isConnected) this.close();
    };
    box.oninput = () => this.unsaved.set(name, box.value.trim());
    const body = [box, remark, make("p", {}, hints[field])];
    this.open(field === "story" ? "story" : "mend", this.fields[field], body, [yes(save, "Save")], "Cancel");
  }

  sentences() {
    const lines = this.viewNow().sentences.map((text) => button(() => this.sentence(text), text));
    this.open("sentences", this.phrases[lines.length ? "sentences" : "no_story"], [list(lines)]);
  }

  sentence(text) {
    const { file } = this.viewNow();
    const hear = yes(() => send("hear", text), this.phrases.hear);
    const withdraw = button(this.closing(() => send("make_private", text, file)), this.phrases.make_private);
    this.open("sentence", `“${text.trim()}”`, [], [hear, withdraw]);
  }
}

const yes = (act, label) => Object.assign(button(act, label), { className: "yes" });
const list = (lines) => make("div", { className: "list" }, ...lines);

// The colour and thickness of each sign in a layout's sketch, whose cells are twice as tall as wide.
const SIGNS = { "#": ["#6f8fa3", 20], "%": ["#5c2318", 20], "-": ["#444", 3], "=": ["#111", 8] };

function drawn(sketch) {
  const canvas = make("canvas", { width: 10 * sketch[0].length, height: 20 * sketch.length, ariaHidden: "true" });
  const pen = canvas.getContext("2d");
  sketch.forEach((row, down) =>
    [...row].forEach((sign, across) => {
      const [colour, thickness] = SIGNS[sign] ?? ["white", 0];
      pen.fillStyle = colour;
      pen.fillRect(10 * across, 20 * down + 10 - thickness / 2, 10, thickness);
    }),
  );
  return canvas;
}

function textBox(value, enter) {
  const box = make("textarea", { defaultValue: value, rows: 2 });
  box.setAttribute("aria-labelledby", "panel-heading");
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) enter();
  };
  return box;
}
