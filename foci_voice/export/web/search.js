"use strict";

const AT_A_TIME = 60;
// Letters that Unicode does not split into a base and an accent.
const UNACCENTED = { ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss" };
const [box, count, list, more, data] = ["words", "count", "found", "more", "photos"].map((id) =>
  document.getElementById(id),
);

// "Łucja's" becomes " lucja s": a space before each word, and each Chinese or Japanese character a word.
function plain(text) {
  return ` ${text}`
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[łøđðıæœß]/g, (letter) => UNACCENTED[letter])
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ")
    .replace(/[^\p{L}\p{N}]+/gu, " ");
}

const photos = JSON.parse(data.textContent);
for (const photo of photos) photo.plain = plain(`${photo.title} ${photo.setting} ${photo.words}`);
let found = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tile(photo) {
  const thumbnail = photo.pictured
    ? element("img", { loading: "lazy", alt: "", src: `../pictures/${photo.number}-small.jpg` })
    : element("span", { className: "blank" });
  const words = [element("strong", {}, photo.title), " ", element("span", {}, photo.setting)];
  return element("li", {}, element("a", { href: `${photo.number}.html` }, thumbnail, ...words));
}

function showMore() {
  const tiles = found.slice(list.children.length, list.children.length + AT_A_TIME).map(tile);
  list.append(...tiles);
  more.hidden = list.children.length === found.length;
  return tiles[0];
}

function search() {
  const words = plain(box.value).match(/ \S+/g) ?? [];
  const isNumbered = (photo) => String(photo.number) === box.value.trim();
  const hasWords = (photo) => words.length && words.every((word) => photo.plain.includes(word));
  found = [...new Set([...photos.filter(isNumbered), ...photos.filter(hasWords)])];
  count.textContent = words.length ? `${found.length || "No"} photograph${found.length === 1 ? "" : "s"}` : "";
  list.replaceChildren();
  showMore();
}

box.addEventListener("input", search);
// The words go into the address, so that Back from a photograph returns to the same results.
box.addEventListener("change", () => location.replace(`#${encodeURIComponent(box.value)}`));
box.form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => showMore().firstChild.focus());
box.value = decodeURIComponent(location.hash.slice(1));
search();
