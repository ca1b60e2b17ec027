"use strict";
// One picture after another, each for as long as she speaks of it.

const AFTER_VOICE = 1500; // milliseconds
const LEAST_SHOWN = 6000;
const A_WORD = 350; // to read a story that has no recording

// Gives the function that stops it. `noteSlide` is told of each page as it is shown.
function runSlideshow({ pages, slides, members, first, noteSlide }) {
  const part = (name) => document.getElementById(`slide${name}`);
  const [picture, voice, pause] = ["", "-voice", "-pause"].map(part);
  let at = first;
  let isPlaying = true;
  let hasEnded = false;
  let timer, wakeLock;

  function show(to) {
    if (to < 0 || to >= members.length) return;
    at = to;
    hasEnded = false;
    const slide = slides[members[at]];
    const own = (selector) => document.getElementById(pages[members[at]])?.querySelector(selector)?.src;
    for (const [element, source] of [[picture, slide.picture ?? own("img")], [voice, slide.voice ?? own("audio")]]) {
      if (source) element.src = source;
      else element.removeAttribute("src");
    }
    voice.load();
    part("-title").textContent = slide.title;
    part("-setting").textContent = slide.setting;
    const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
    part("-story").replaceChildren(...slide.story.map(paragraph));
    part("-words").scrollTop = 0;
    part("-back").disabled = at === 0;
    part("-on").disabled = at === members.length - 1;
    noteSlide(pages[members[at]]);
    setPlaying(isPlaying);
  }

  function moveOnAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      hasEnded = at === members.length - 1;
      if (hasEnded) setPlaying(false);
      else show(at + 1);
    }, delay);
  }

  function allowReading() {
    const words = part("-story").textContent.split(" ").length;
    if (isPlaying) moveOnAfter(Math.max(LEAST_SHOWN, words * A_WORD));
  }

  function setPlaying(wanted) {
    isPlaying = wanted;
    clearTimeout(timer);
    pause.textContent = isPlaying ? "Pause" : hasEnded ? "Again" : "Play";
    if (!isPlaying) {
      voice.pause();
      wakeLock?.then((lock) => lock?.release());
      wakeLock = null;
      return;
    }
    wakeLock = wakeLock ?? navigator.wakeLock?.request("screen").catch(() => null);
    if (!voice.hasAttribute("src")) return allowReading();
    // A phone makes no sound until it is tapped, so then the show waits for Play.
    voice.play().catch((fault) => fault.name === "NotAllowedError" && setPlaying(false));
  }

  function toggle() {
    const isAgain = hasEnded;
    isPlaying = !isPlaying;
    if (isAgain) show(0);
    else setPlaying(isPlaying);
  }

  const keys = { ArrowLeft: () => show(at - 1), ArrowRight: () => show(at + 1), Escape: () => part("-close").click() };
  document.onkeydown = (event) => void (event.altKey || event.metaKey || keys[event.key]?.());
  part("-back").onclick = keys.ArrowLeft;
  part("-on").onclick = keys.ArrowRight;
  pause.onclick = picture.onclick = toggle;
  voice.onended = () => isPlaying && moveOnAfter(AFTER_VOICE);
  voice.onerror = allowReading;
  // A long story scrolls along with her.
  voice.ontimeupdate = () => {
    const words = part("-words");
    const reached = (voice.currentTime / voice.duration) * words.scrollHeight - words.clientHeight / 2;
    if (isPlaying && reached > words.scrollTop) words.scrollTop = reached;
  };
  show(at);
  return () => {
    document.onkeydown = null;
    setPlaying(false);
  };
}
