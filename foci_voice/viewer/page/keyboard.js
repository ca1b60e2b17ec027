// Telling the talk key, typing, and keys that she meant from keys that she brushed.

const ALONE = 200; // milliseconds of quiet that a key needs before and after it, if it changes something
const INSISTENCE = 1000; // in a box, the talk key types unless it is held this long
const AT_FIRST = 400; // or this long, before she has typed; the microphone remembers that far back

const nameOf = (event) => event.key?.toLowerCase();

export function listenToKeys({ talkKey, hold, letGo, escape, keyNamed, press }, signal) {
  const [plainTalkKey, ...modifiers] = talkKey.split(/\+(?=.)/).reverse();
  const isTalkKey = (event) =>
    event.key === " " || (nameOf(event) === plainTalkKey && modifiers.every((name) => event[`${name}Key`]));
  let latest = { timeStamp: -Infinity };
  let isTalkKeyDown = false;
  let insisting;

  function keyDown(event) {
    const before = latest;
    if (!event.repeat) {
      latest = event;
      clearTimeout(insisting);
    }
    const isInBox = event.target.matches?.("input, textarea");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isTalkKey(event) && (!isShortcut || modifiers.length)) return talkKeyDown(event, isInBox && !isShortcut);
    if (isShortcut) return;
    if (event.key === "Escape") return event.repeat || escape();
    if (isInBox) return;
    const isOnButton = event.key === "Enter" && event.target.matches?.("button, a");
    const key = !isOnButton && keyNamed(nameOf(event));
    const isCharacter = event.key?.length === 1; // a brushed ' would open Firefox's Quick Find, which takes the keys
    if (key || isCharacter || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (!key || event.repeat) return;
    if (!key.changes) press(key);
    else if (event.timeStamp - before.timeStamp >= ALONE) setTimeout(() => latest === event && press(key), ALONE);
  }

  function talkKeyDown(event, isInBox) {
    const typed = isInBox && event.key.length === 1 ? event.target.value.trim() : "";
    if (!typed || event.repeat) event.preventDefault();
    if (event.repeat) return;
    if (typed) insisting = setTimeout(talk, typed === event.target.defaultValue ? AT_FIRST : INSISTENCE);
    else talk();
  }

  function talk() {
    isTalkKeyDown = true;
    hold();
  }

  function keyUp(event) {
    if (event.key !== " " && nameOf(event) !== plainTalkKey) return;
    event.preventDefault(); // or Space would also click the button that has the focus
    talkKeyUp();
  }

  function talkKeyUp() {
    clearTimeout(insisting);
    if (isTalkKeyDown) letGo();
    isTalkKeyDown = false;
  }

  addEventListener("keydown", keyDown, { signal });
  addEventListener("keyup", keyUp, { signal });
  addEventListener("blur", talkKeyUp, { signal });
}
