// Draws the view: heading, card, question, notices and the talk button.

import { $, button, make, onPress, write } from "./dom.js";

export function draw(view, before, acts, fields) {
  const isNew = (name) => JSON.stringify(view[name]) !== JSON.stringify(before[name]);
  if (isNew("question")) drawQuestion(view.question, acts);
  if (isNew("card") || isNew("file")) drawCard(view, acts, fields);
  if (isNew("sentences")) drawStory(view.sentences, acts);
  if (isNew("file") || (isNew("question") && view.question)) $("reading").scrollTop = 0;
  drawTalk(view);

  write($("position"), view.position);
  write($("marks"), view.marks.join(" · "));
  write($("file"), view.file);
  write($("way-out"), view.asking ? "Cancel" : "Show all");
  write($("no-picture"), view.instead_of_picture);
  write($("progress"), view.progress);
  write($("remark"), view.remark);
  write($("notice"), view.notice?.text);
  write($("status"), view.status);
  $("notices").classList.toggle("trouble", Boolean(view.notice?.is_trouble));
  $("notices").classList.toggle("unseen", !(view.remark || view.notice || view.status));
  $("way-out").hidden = !view.asking && view.search === null;
  $("dismiss").hidden = !view.notice;
  $("notices").tabIndex = view.remark || view.notice || view.status ? 0 : -1;
  $("more-or-less").hidden = !view.has_taken_back;
  $("flip").hidden = !view.side;

  // A screen reader's voice must not get into a take.
  const { state, headline } = view.talk_wording;
  const settled = view.card && !view.card.is_draft ? view.card.caption : "";
  if (view.talk === "idle") write($("announced"), state === "deaf" ? `${headline} ${settled}` : settled);
}

function drawCard({ card, file }, { mend }, fields) {
  $("invitation").hidden = Boolean(card) || !file;
  $("described").hidden = !card;
  $("draft").hidden = !card?.is_draft;
  $("photo").alt = card?.values.title || "The photo being described";
  write($("number"), card?.standing);

  const focused = document.activeElement?.dataset.field;
  const toMend = (field, ...children) => {
    const made = button(() => mend(field), ...children);
    made.dataset.field = field;
    made.title = "Put this right";
    return made;
  };
  const facts = Object.entries(card?.facts ?? {}).filter(([field, value]) => value || field !== "occasion");
  $("facts").replaceChildren(
    ...facts.map(([field, value]) =>
      toMend(field, make("span", {}, fields[field]), " ", value ? make("b", {}, value) : make("i", {}, "Add")),
    ),
  );
  $("title").replaceChildren(...(card?.values.title ? [toMend("title", card.values.title)] : []));
  $("keywords").replaceChildren(...(card?.keywords ? [toMend("keywords", card.keywords)] : []));
  if (focused) $("card").querySelector(`[data-field=${focused}]`)?.focus();
}

// To a screen reader the story is prose. By keyboard, a sentence is chosen from a list.
function drawStory(sentences, { choose }) {
  $("story").replaceChildren(...sentences.map((text) => onPress(make("span", {}, text), () => choose(text))));
}

function drawQuestion(question, { answer }) {
  $("question").hidden = !question;
  write($("question-text"), question?.text);
  const choices = (question?.choices ?? []).map(([number, choice]) =>
    button(() => answer(number), make("kbd", {}, String(number)), " ", choice),
  );
  $("choices").replaceChildren(...choices);
}

function drawTalk({ talk, level, talk_wording: wording }) {
  $("sitting").dataset.talk = wording.state;
  $("sitting").classList.toggle("talking", talk !== "idle");
  $("level").value = level;
  write($("talk-headline"), wording.headline);
  write($("talk-aside"), wording.aside);
  write($("talk-words"), wording.words);
}
