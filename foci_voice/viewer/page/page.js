// Shows what the sitting sends, and sends back what she presses. Her words go in only as text.

import { Zoom } from "./zoom.js";

const $ = (id) => document.getElementById(id);
const zoom = new Zoom($("stage"), $("photo"), sharpen);
let view = {};

// Showing.

function show(latest) {
  const before = view;
  view = latest;
  if (view.picture !== before.picture) showPicture();
  if (view.file !== before.file) {
    $("card").scrollTop = 0;
    $("confirm").close(); // it was asked about another photo
  }
  if (JSON.stringify(view.question) !== JSON.stringify(before.question)) showQuestion(view.question);
  showHeading();
  showCard(view.card);
  showTalk();
  write($("no-picture"), view.file || view.search ? view.picture_trouble : "There are no photos here yet.");
  write($("remark"), view.remark);
  write($("notice"), view.notice?.text);
  write($("status"), view.status);
  $("notice").classList.toggle("trouble", Boolean(view.notice?.is_trouble));
  $("redo").hidden = !view.can_redo;
  $("more-or-less").hidden = !(view.has_taken_back && view.notice);
  $("flip").hidden = !view.side;
  $("sample").hidden = !view.samples;
}

// Only on a change, or a screen reader would say it again at every move of the level meter.
function write(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
}

function showPicture() {
  zoom.reset();
  sharpened = null;
  $("photo").hidden = true; // the last photo must never stand beside this one's card
  if (view.picture) $("photo").src = `picture/${view.picture}`;
}

let sharpened;
function sharpen() {
  const picture = view.picture;
  if (!picture || sharpened === picture) return;
  sharpened = picture;
  $("photo").src = `zoomed/${picture}`; // the smaller one stays up until this has arrived
}

$("photo").onload = () => ($("photo").hidden = !$("photo").currentSrc.endsWith(`/${view.picture}`));
$("photo").onerror = () => {
  if (view.picture && $("photo").src.includes("/zoomed/")) $("photo").src = `picture/${view.picture}`;
};

function showHeading() {
  const marks = [
    view.favourite && "★ Favourite",
    view.skipped && "Skipped",
    view.unknown && "Not known",
    view.omitted && "Left out of the book",
    view.side && `(${view.side})`,
    view.search !== null && `Search: “${view.search}” (Esc ends it)`,
  ];
  write($("position"), view.total ? `${view.position} of ${view.total}` : "Foci Voice");
  write($("marks"), marks.filter(Boolean).join(" · "));
  write($("file"), view.file);
}

function showCard(card) {
  $("invitation").hidden = Boolean(card) || !view.file;
  $("described").hidden = !card;
  $("draft").hidden = !card || card.settled;
  $("photo").alt = card?.title || "The photo being described";
  write($("number"), card?.number ? `No. ${card.number}` : "Found in the file");
  for (const slot of document.querySelectorAll("[data-field]")) write(slot, card?.[slot.dataset.field]);
}

function showQuestion(question) {
  $("question").hidden = !question;
  write($("question-text"), question?.text);
  const buttons = (question?.choices ?? []).map(([key, choice]) => {
    const [button, number] = [document.createElement("button"), document.createElement("kbd")];
    number.textContent = key;
    button.append(number, choice);
    button.onclick = (event) => event.detail < 2 && send(`answer/${key}`);
    return button;
  });
  $("choices").replaceChildren(...buttons);
}

function showTalk() {
  const isListening = view.talk !== "idle";
  const task = { search: "say what to look for", dedication: "say your dedication" }[view.asking] ?? "talk";
  const hint = view.working
    ? "Writing down what you said. You can carry on."
    : "or tap it to start and tap it to stop, or press here with the mouse";
  const ending = view.talk === "held" ? "Let go to finish" : "Tap again to finish";
  $("sitting").classList.toggle("listening", isListening);
  $("level").value = view.level;
  write($("talk-state"), isListening ? `● Listening. ${ending}` : `Hold Space and ${task}`);
  write($("talk-words"), isListening ? view.words : hint);
}

// A page out of sight lets go of its connection: a browser allows only six to one address.
let events;
function connect() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("events");
  events.onmessage = (event) => show(JSON.parse(event.data));
  events.onerror = end;
}

function end() {
  events.close();
  listeners.abort();
  $("confirm").close();
  $("sitting").remove();
  $("ended").hidden = false;
}

// Sending.

let sending = Promise.resolve();
function send(intent) {
  // One at a time, so that a release never overtakes its press. With no referrer, some browsers hide the origin.
  const post = () => fetch(intent, { method: "POST", keepalive: true, referrerPolicy: "origin" });
  sending = sending.then(post).catch(() => {}); // the stream of events says when the sitting has gone
}

let isHolding = false;
function hold() {
  $("confirm").close();
  if (!isHolding) send("press");
  isHolding = true;
}

function letGo() {
  if (isHolding) send("release");
  isHolding = false;
}

let agreedTo;
function askFirst(intent) {
  if (view.talk !== "idle" || isHolding) return;
  const { question, step } = view.offers[intent];
  agreedTo = `${intent}/${encodeURIComponent(step)}`;
  write($("confirm-question"), question);
  $("confirm").showModal();
}

function escape() {
  if (zoom.scale > 1) zoom.reset();
  else send("escape");
}

const KEYS = {
  arrowright: () => isHolding || send("next"),
  arrowleft: () => isHolding || send("back"),
  arrowdown: () => $("card").scrollBy(0, $("card").clientHeight / 2),
  arrowup: () => $("card").scrollBy(0, -$("card").clientHeight / 2),
  u: () => askFirst("undo"),
  g: () => askFirst("redo"),
  ...Object.fromEntries([..."0123456789"].map((number) => [number, () => isHolding || send(`answer/${number}`)])),
  z: () => zoom.closer(),
  "+": () => zoom.closer(),
  "=": () => zoom.closer(),
  "-": () => zoom.smaller(),
  escape,
};

const isTalkKey = (event) => [" ", view.talk_key].includes(event.key.toLowerCase());

function keyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const act = isTalkKey(event) ? hold : !$("confirm").open && KEYS[event.key.toLowerCase()];
  if (act || event.repeat) event.preventDefault();
  if (act && !event.repeat) act();
}

function keyUp(event) {
  if (!isTalkKey(event)) return;
  event.preventDefault(); // or Space would also click the button that has the focus
  letGo();
}

const listeners = new AbortController();
const listen = (target, type, act) => target.addEventListener(type, act, { signal: listeners.signal });
listen(window, "keydown", keyDown);
listen(window, "keyup", keyUp);
listen(window, "blur", letGo);
listen(window, "pagehide", letGo);
listen(document, "visibilitychange", connect);

$("talk").onpointerdown = (event) => {
  $("talk").setPointerCapture(event.pointerId);
  hold();
};
$("talk").onlostpointercapture = letGo;
$("talk").oncontextmenu = (event) => event.preventDefault();
$("talk").onclick = (event) => {
  if (event.detail) return;
  hold(); // a screen reader's click, which has no down and up: a tap
  letGo();
};
for (const button of document.querySelectorAll("[data-intent]")) {
  button.onclick = (event) => {
    if (event.detail) button.blur(); // so that a brushed Enter does not press it again
    if (event.detail < 2) send(button.dataset.intent); // a double click counts once
  };
}
for (const button of document.querySelectorAll("[data-offer]")) {
  button.onclick = () => {
    button.blur();
    askFirst(button.dataset.offer);
  };
}
$("yes").onclick = () => {
  $("confirm").close();
  send(agreedTo);
};
$("no").onclick = () => $("confirm").close();
$("zoom-in").onclick = () => zoom.closer();
$("zoom-out").onclick = () => zoom.smaller();

connect();
