// Who is who: numbered frames on the picture, and their names beside it. Names go in only as text.

import { $ } from "./dom.js";

const TREMOR = 12; // pixels that the mouse may wander in a click
const FEW = 6; // faces; with more, a name shows on the picture only where it has room

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export class Faces {
  faces = null;
  file = null;
  peopleInRows = null; // until this photo's faces have first been sent
  drawn = "";

  constructor({ layer, side, send }) {
    Object.assign(this, { layer, side, send });
    this.heading = element("h2", "");
    this.heading.tabIndex = -1;
    this.advice = element("p", "");
    this.advice.setAttribute("role", "status");
    this.proposal = element("div", "");
    this.choices = element("div", "");
    this.typing = this.typingForm();
    this.more = element("div", "");
    this.panel = element("section", "faces", this.heading, this.proposal, this.advice, this.choices, this.typing, this.more);
    this.panel.setAttribute("aria-label", "Who is who");
    this.panel.hidden = true;
    side.append(this.panel);
    layer.addEventListener("pointerdown", (down) => (this.down = down), true);
  }

  show(view) {
    const before = this.faces;
    this.faces = view.faces;
    this.openForNewRows(view);
    const drawn = JSON.stringify(view.faces);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const focused = document.activeElement?.dataset.face;
    this.panel.hidden = !view.faces?.is_open;
    if (this.panel.hidden) return this.layer.replaceChildren();
    this.drawFrames(view.faces);
    this.drawPanel(view.faces);
    if (before?.heading !== view.faces.heading || before?.chosen?.id !== view.faces.chosen?.id) {
      this.typing.reset();
      // Her next words answer the card's question unless she has chosen a face, so it must be in sight.
      (view.question && !view.faces.chosen ? $("asked") : this.panel).scrollIntoView({ block: "start" });
    }
    if (focused || !before?.is_open) this.keepFocus(focused);
  }

  escape() {
    if (!this.faces?.is_open) return false;
    if (this.faces.chosen) this.send("choose_face", "");
    else this.send("toggle_faces");
    return true;
  }

  // When she has just named a row, the names appear on the faces without her asking.
  openForNewRows({ file, faces }) {
    if (file !== this.file) Object.assign(this, { file, peopleInRows: null });
    if (!faces) return;
    const isNew = this.peopleInRows !== null && faces.people_in_rows > this.peopleInRows;
    this.peopleInRows = faces.people_in_rows;
    if (isNew && !faces.is_open) this.send("open_faces");
  }

  keepFocus(key) {
    const same = [...this.panel.querySelectorAll("[data-face]")].find((other) => other.dataset.face === key);
    (same ?? this.heading).focus({ preventScroll: true });
  }

  drawFrames({ frames, chosen }) {
    const picture = element("div", "face-picture", ...frames.map((frame) => this.frame(frame, chosen)));
    picture.classList.toggle("few", frames.length <= FEW);
    picture.setAttribute("aria-hidden", "true"); // the list beside it has the same, for the keyboard
    picture.onclick = (event) => {
      const moved = this.down ? Math.hypot(event.clientX - this.down.clientX, event.clientY - this.down.clientY) : 0;
      if (event.detail > 1 || moved > TREMOR) return;
      const [box, id] = [picture.getBoundingClientRect(), event.target.closest(".face-frame")?.dataset.id];
      if (id) this.send("choose_face", id);
      else this.send("point_at_face", (event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
    };
    this.layer.replaceChildren(picture);
  }

  frame({ id, number, area, state, name }, chosen) {
    const frame = element("div", `face-frame ${state}`, element("b", "", number ?? "+"), element("span", "", name));
    const edges = { left: area.x - area.w / 2, top: area.y - area.h / 2, width: area.w, height: area.h };
    for (const [edge, fraction] of Object.entries(edges)) frame.style[edge] = `${100 * fraction}%`;
    frame.classList.toggle("chosen", id === chosen?.id);
    frame.dataset.id = id;
    return frame;
  }

  drawPanel({ heading, advice, frames, names, buttons, nudges, chosen }) {
    this.heading.textContent = heading;
    if (this.advice.textContent !== advice) this.advice.textContent = advice;
    const group = (className, list) => element("div", className, ...list.map((one) => this.button(one)));
    const list = (some) => element("div", "face-list", ...some.map((frame) => this.entry(frame)));
    // The names that she is to agree to stand before the button that does so, however many other faces there are.
    const yes = buttons.find(({ intent }) => intent === "confirm_faces");
    const proposed = frames.filter(({ state }) => yes && state === "proposed");
    this.proposal.replaceChildren(...(yes ? [list(proposed), this.button(yes)] : []));
    this.choices.replaceChildren(group("face-names", names), group("face-buttons", buttons.filter((one) => one !== yes)));
    this.typing.hidden = !chosen;
    if (chosen) this.more.replaceChildren(element("h3", "", "Move the frame"), group("face-buttons", nudges));
    else this.more.replaceChildren(list(frames.filter((frame) => !proposed.includes(frame))));
  }

  entry({ id, number, state, name, label }) {
    const button = this.button({ label: "", intent: "choose_face", arguments: [id] });
    button.className = state;
    button.setAttribute("aria-label", label);
    button.append(element("b", "", number), name);
    const light = (isLit) => () => {
      for (const frame of this.layer.querySelectorAll(".face-frame")) {
        frame.classList.toggle("lit", isLit && frame.dataset.id === id);
      }
    };
    button.onpointerenter = button.onfocus = light(true);
    button.onpointerleave = button.onblur = light(false);
    return button;
  }

  button({ label, intent, arguments: given }) {
    const button = element("button", intent, label);
    button.dataset.face = [intent, ...given].join(" ");
    button.onclick = (event) => {
      if (event.detail) button.blur(); // so that a brushed Enter does not press it again
      if (event.detail < 2 || intent === "nudge_face") this.send(intent, ...given); // a double click counts once
    };
    return button;
  }

  typingForm() {
    const input = element("input", "");
    Object.assign(input, { required: true, maxLength: 200, autocomplete: "off", spellcheck: false });
    const form = element("form", "", element("label", "", "Or type the name", input), element("button", "", "Save"));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.send("type_face_name", input.value);
      this.heading.focus({ preventScroll: true }); // or the talk key would type a space
    };
    return form;
  }
}
