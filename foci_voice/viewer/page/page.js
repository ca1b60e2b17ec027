// Joins the parts of the page: what the sitting sends is drawn, and what she presses is sent.

import { draw } from "./card.js";
import { $, button, onPress } from "./dom.js";
import { Faces } from "./faces.js";
import { listenToKeys } from "./keyboard.js";
import { follow, read, send } from "./link.js";
import { Panels } from "./panels.js";
import { Zoom } from "./zoom.js";

const setup = await read("setup");
let view = {};
const panels = new Panels(setup, () => view);
const zoom = new Zoom($("stage"), $("photo"), $("layer"), sharpen);
const faces = new Faces({ layer: $("layer"), side: $("faces"), send });
const listening = new AbortController();

// Showing.

const ABOUT_ONE_PHOTO = ["confirm", "corrector", "sentences", "sentence", "why"];
const isTalking = () => isHolding || (view.talk ?? "idle") !== "idle";
const unlessTalking = (act) => (argument) => isTalking() || act(argument);
const CLICKS = {
  mend: unlessTalking((field) => panels.mend(field)),
  choose: unlessTalking((sentence) => panels.sentence(sentence)),
  answer: unlessTalking((number) => send("answer", number)),
};

function show(latest) {
  const before = view;
  view = latest;
  cover(null);
  if (view.picture !== before.picture) showPicture();
  if (view.file !== before.file && ABOUT_ONE_PHOTO.includes(panels.kind)) panels.close();
  draw(view, before, CLICKS, setup.fields);
  faces.show(view);
}

function cover(id) {
  for (const other of ["sitting", "lost", "ended"]) $(other).hidden = other !== (id ?? "sitting");
}

function ended() {
  listening.abort();
  cover("ended");
  $("sitting").remove();
}

let sharpened;
function showPicture() {
  zoom.reset();
  sharpened = null;
  $("photo").hidden = true; // the last photo must never stand beside this one's card
  if (view.picture) $("photo").src = `picture/${view.picture}`;
}

function sharpen() {
  if (!view.picture || sharpened === view.picture) return;
  sharpened = view.picture;
  $("photo").src = `zoomed/${view.picture}`; // the smaller one stays up until this has arrived
}

$("photo").onload = ({ target }) => {
  target.hidden = !target.currentSrc.endsWith(`/${view.picture}`);
  zoom.place();
};
$("photo").onerror = ({ target }) => {
  if (view.picture && target.src.includes("/zoomed/")) target.src = `picture/${view.picture}`;
};

// Talking.

let isHolding = false;
function hold() {
  panels.close(true);
  if (!isHolding) send("press");
  isHolding = true;
}

function letGo() {
  if (isHolding) send("release");
  isHolding = false;
}

$("talk").onpointerdown = (event) => {
  if (event.button || event.ctrlKey) return; // on a Mac, that is a right click too
  $("talk").setPointerCapture(event.pointerId);
  hold();
};
$("talk").onlostpointercapture = letGo;
$("talk").oncontextmenu = (event) => event.preventDefault();
$("talk").onclick = (event) => {
  if (event.detail) return $("talk").blur();
  hold(); // Enter or a screen reader's click, which has no down and up: a tap
  letGo();
};

// Keys and buttons. An intent that is not the page's own is the sitting's.

const NOT_IN_HELP = ["open_help", "move", "scroll_card"];
const inHelp = setup.keys // in a small window it is the menu, so the buttons that it stands in for come first
  .filter((key) => key.does && !NOT_IN_HELP.includes(key.intent))
  .sort((one, other) => !one.button - !other.button);
const keyFor = (intent) => setup.keys.find((key) => key.intent === intent);
const ACTIONS = {
  open_help: () => panels.help(inHelp, press),
  open_why: () => panels.lines("why"),
  open_providers: () => panels.lines("providers"),
  open_overview: () => panels.overview(),
  open_layouts: () => panels.printing(),
  open_search: () => panels.search(),
  open_corrector: () => view.file && panels.corrector(),
  open_sentences: () => panels.sentences(),
  open_page: () => zoom.closer(),
  open_faces: () => send("toggle_faces"),
  open_proofs: () => location.assign("review/"),
  zoom_out: () => zoom.smaller(),
  scroll_card: (direction) => $("reading").scrollBy(0, (direction * $("reading").clientHeight) / 2),
};

function press({ intent, arguments: given = [], is_offered: isOffered, question }) {
  if (intent === "move" ? isHolding : isTalking()) return;
  const offer = isOffered && view.offers[intent];
  const act = () => (ACTIONS[intent] ? ACTIONS[intent](...given) : send(intent, ...given));
  if (offer) panels.confirm(offer.question, () => send(intent, offer.step));
  else if (question) panels.confirm(question, act);
  else act();
}

// In a panel the arrows scroll, and a key that changes something does nothing, except in the help.
function keyNamed(name) {
  const zooming = { "+": "open_page", "=": "open_page", "-": "zoom_out" }[name];
  const key = zooming ? { intent: zooming } : setup.keys.find((it) => it.name === (setup.aliases[name] ?? name));
  const isForPanel = key?.intent === "scroll_card" || name === "enter" || (key?.changes && panels.kind !== "help");
  return view.position && !(panels.kind && isForPanel) && key;
}

function pressKey(key) {
  if (panels.kind === "help" && key.intent !== "open_help") panels.close();
  press(key);
}

function escape() {
  if (panels.kind) panels.close();
  else if (view.talk === "tapped") send("escape");
  else if (zoom.scale > 1) zoom.reset();
  else if (!faces.escape()) send("escape");
}

listenToKeys({ talkKey: setup.talk_key, hold, letGo, escape, keyNamed, press: pressKey }, listening.signal);

for (const key of setup.keys.filter((it) => it.button)) {
  $("rail").append(Object.assign(button(() => pressKey(key), key.button), { title: key.does }));
}
for (const element of document.querySelectorAll("[data-key]")) {
  onPress(element, () => pressKey(keyFor(element.dataset.key)), element.dataset.key === "rotate");
}
for (const element of document.querySelectorAll("[data-phrase]")) element.append(setup.phrases[element.dataset.phrase]);
onPress($("back"), () => pressKey({ intent: "move", arguments: [-1] }), true);
onPress($("next"), () => pressKey({ intent: "move", arguments: [1] }), true);
onPress($("zoom-in"), () => zoom.closer(), true);
onPress($("zoom-out"), () => zoom.smaller(), true);
onPress($("way-out"), () => (panels.kind === "search" ? panels.close() : send("escape")));
onPress($("dismiss"), () => send("dismiss_notice"));
$("sample").hidden = !keyFor("play_sample");

follow({ show, lost: () => cover("lost"), ended, isTalking });
