"use strict";
// Moving about. A page's address may say which list the reader is in (in=a shelf, or q=some words), and
// where in it (at=a photograph's page): "42.html#in=years-1960s" in a folder, "#photo-x?in=years-1960s" in one file.

const IS_ONE_FILE = document.documentElement.classList.contains("one-file");
const AT_A_TIME = 60;
const byId = (id) => document.getElementById(id);
let leave; // stops whatever the page that is shown has started
let visits = 0;

function address(page, details = {}) {
  const query = new URLSearchParams(Object.entries(details).filter(([, value]) => value)).toString();
  return IS_ONE_FILE ? `#${page}${query && "?"}${query}` : `${page}.html${query && "#"}${query}`;
}

function whereabouts() {
  const hash = location.hash.slice(1);
  const [name, query] = IS_ONE_FILE ? hash.split("?") : [document.querySelector("section").id, hash];
  const details = new URLSearchParams(query);
  const page = new URLSearchParams(`page=${name}`).get("page") || "index"; // this decodes without ever throwing
  return { page, within: { in: details.get("in"), q: details.get("q") }, at: details.get("at") };
}

// For Back. Some browsers refuse this to a page from a message, or when it is asked too often.
function remember(state, url) {
  try {
    history.replaceState({ ...history.state, ...state }, "", url);
  } catch {}
}

// A folder's pages load only the data that they need.
async function data(name) {
  if (!window.loaded?.[name]) {
    await new Promise((onload) => {
      document.head.append(Object.assign(document.createElement("script"), { src: `${name}.js`, onload }));
    });
  }
  return window.loaded[name];
}

// The list that the address names, or else every photograph.
async function listOf(within, page) {
  const { pages, shelves } = await data("lists");
  const list = within.q
    ? { name: `“${within.q}”`, page: "search", members: find(within.q, await data("terms")).photos }
    : entryIn(shelves, within.in);
  const isKept = list?.members.length && (!page || list.members.includes(pages.indexOf(page)));
  return isKept ? { ...list, pages, within } : { pages, members: [...pages.keys()], within: {} };
}

function wayBack(list, page) {
  return list.page ? address(list.page, { q: list.within.q, at: page }) : address(page);
}

async function showPhoto(section, { page, within }) {
  const list = await listOf(within, page);
  const at = list.members.indexOf(list.pages.indexOf(page));
  for (const [rel, step] of [["prev", -1], ["next", 1]]) {
    const [link, to] = [section.querySelector(`[rel=${rel}]`), list.pages[list.members[at + step]]];
    Object.assign(link, { hidden: !to, href: address(to ?? page, list.within) });
  }
  const up = section.querySelector(".up");
  up.hidden = !list.page;
  Object.assign(up.firstChild, { href: wayBack(list, page), textContent: `Back to ${list.name}` });
  section.querySelector(".play").href = address("slideshow", { ...list.within, at: page });
  for (const audio of section.querySelectorAll("audio")) audio.preload = "metadata";
  const save = section.querySelector(".save");
  if (save) save.href = section.querySelector("img").src;
}

async function showSearch(section, { within, at }) {
  const [box, list, more] = ["words", "found", "more"].map(byId);
  if (within.q || IS_ONE_FILE) box.value = within.q ?? "";
  const terms = await data("terms");
  const findable = [...byId("findable").content.children];
  const copyOf = (position) => document.importNode(findable[position], true);
  let photos = [];

  function showUpTo(count) {
    const tiles = photos.slice(list.children.length, count).map(copyOf);
    for (const tile of tiles) tile.firstChild.href = address(tile.dataset.page, { q: box.value });
    list.append(...tiles);
    more.hidden = list.children.length === photos.length;
    return tiles[0];
  }

  function search() {
    const found = find(box.value, terms);
    photos = found.photos;
    const count = `${photos.length.toLocaleString("en")} photograph${photos.length === 1 ? "" : "s"}`;
    byId("count").textContent = box.value.trim() ? count.replace(/^0/, "No") : "";
    Object.assign(byId("play-found"), { hidden: !photos.length, href: address("slideshow", { q: box.value }) });
    byId("people-found").replaceChildren(...found.people.slice(0, AT_A_TIME).map(copyOf));
    list.replaceChildren();
    showUpTo(AT_A_TIME);
  }

  const keepPlace = () => remember({ shown: list.children.length }, address("search", { q: box.value }));
  box.oninput = search;
  box.onchange = section.onclick = keepPlace;
  box.form.onsubmit = (event) => {
    event.preventDefault();
    box.blur(); // which puts a phone's keyboard away
  };
  more.onclick = () => showUpTo(list.children.length + AT_A_TIME).firstChild.focus();
  search();
  const wanted = photos.findIndex((position) => findable[position].dataset.page === at);
  showUpTo(Math.max(history.state?.shown ?? 0, wanted + AT_A_TIME / 2));
  if (!box.value) box.focus();
}

async function showSlideshow(section, { within, at }) {
  const visit = visits;
  const [list, slides] = [await listOf(within, at), await data("slides")];
  if (visit !== visits) return;
  const noteSlide = (page) => {
    remember({}, address("slideshow", { ...list.within, at: page }));
    byId("slide-close").href = wayBack(list, page);
  };
  const first = Math.max(0, list.members.indexOf(list.pages.indexOf(at)));
  leave = runSlideshow({ ...list, slides, first, noteSlide });
}

function showShelf(section) {
  for (const item of section.querySelectorAll("[data-in] > [data-page]")) {
    (item.querySelector("a") ?? item).href = address(item.dataset.page, { in: item.parentNode.dataset.in });
  }
}

// A code in the book gives a photograph's lasting address, which may be on another page or in another volume.
async function showFront() {
  const wanted = new URLSearchParams(`page=${location.hash.slice(1).split("?")[0]}`).get("page");
  byId("lost").hidden = true;
  if (!wanted.startsWith("photo-")) return;
  const { pages, addresses } = await data("lists");
  const volume = [...document.querySelectorAll("[data-holds], [data-knows-all]")].find(
    (link) => link.dataset.holds?.split(" ").includes(wanted) ?? true,
  );
  if (addresses.includes(wanted)) location.replace(address(pages[addresses.indexOf(wanted)]));
  else if (volume) location.replace(volume.href + location.hash);
  else byId("lost").hidden = false;
}

function bringForward(section) {
  document.querySelector("section.shown")?.classList.remove("shown");
  section.classList.add("shown");
  for (const tab of document.querySelectorAll("header [data-tab]")) {
    tab.setAttribute("aria-current", tab.dataset.tab === section.dataset.tab);
  }
  const heading = section.querySelector("h1");
  document.title = [...new Set([heading.textContent, document.querySelector(".home").textContent])].join(" · ");
  heading.tabIndex = -1;
  if (visits > 1) heading.focus({ preventScroll: true });
}

function quieten(but) {
  for (const audio of document.querySelectorAll("audio")) if (audio !== but) audio.pause();
}

async function visit() {
  visits += 1;
  leave = leave?.();
  quieten();
  const here = whereabouts();
  const section = byId(here.page)?.closest("section") ?? byId("index");
  if (IS_ONE_FILE) bringForward(section);
  document.body.classList.toggle("in-slideshow", section.id === "slideshow");
  const special = { index: showFront, search: showSearch, slideshow: showSlideshow }[section.id];
  await (special ?? (section.querySelector("article") ? showPhoto : showShelf))(section, here);

  const tile = here.at && section.querySelector(`li[data-page="${CSS.escape(here.at)}"] a`);
  if (history.state?.y !== undefined) scrollTo(0, history.state.y);
  else if (tile) {
    tile.scrollIntoView({ block: "center" });
    tile.focus({ preventScroll: true });
  } else if (IS_ONE_FILE) scrollTo(0, 0);
}

addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.add("scripts-run");
  if (IS_ONE_FILE) history.scrollRestoration = "manual";
  addEventListener("hashchange", visit);
  addEventListener("pagehide", () => {
    leave?.();
    quieten();
  });
  addEventListener("pageshow", (event) => event.persisted && byId("slide") && visit());
  document.addEventListener("click", (event) => event.target.closest("a[href]") && remember({ y: scrollY }));
  document.addEventListener("play", (event) => quieten(event.target), true);
  visit();
});
