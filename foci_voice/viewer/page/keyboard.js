// Telling the talk key, typing, and keys that she meant from keys that she brushed.

const ALONE = 200; // milliseconds of quiet that a key needs before and after it, if it changes something
const INSISTENCE = 1000; // in a box, the talk key types unless it is held this long

const nameOf = (event) => event.key?.toLowerCase();

export function listenToKeys({ talkKey, hold, letGo, escape, keyNamed, press, isUntouched }, signal) {
  const [plainTalkKey, ...modifiers] = talkKey.split(/\+(?=.)/).reverse();
  const isTalkKey = (event) =>
    event.key === " " || (nameOf(event) === plainTalkKey && modifiers.every((name) => event[`${name}Key`]));
  let latest = { timeStamp: -Infinity };
  let isTalkKeyDown = false;

  function keyDown(event) {
    const before = latest;
    if (!event.repeat) latest = event;
    const isInBox = event.target.matches?.("input, textarea");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isTalkKey(event) && (!isShortcut || modifiers.length)) return talkKeyDown(event, isInBox && !isShortcut);
    if (isShortcut) return;
    if (event.key === "Escape") return event.repeat || escape();
    if (isInBox) return;
    const isOnButton = event.key === "Enter" && event.target.matches?.("button, a");
    const key = !isOnButton && keyNamed(nameOf(event));
    if (key || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (!key || event.repeat) return;
    if (!key.changes) press(key);
    else if (event.timeStamp - before.timeStamp >= ALONE) setTimeout(() => latest === event && press(key), ALONE);
  }

  function talkKeyDown(event, isInBox) {
    const isInsisting = event.repeat && event.timeStamp - latest.timeStamp >= INSISTENCE;
    const types = isInBox && event.key.length === 1 && !isUntouched(event.target) && !isInsisting;
    if (!types || event.repeat) event.preventDefault();
    if (types || isTalkKeyDown || (event.repeat && !isInBox)) return;
    isTalkKeyDown = true;
    hold();
  }

  function keyUp(event) {
    if (event.key !== " " && nameOf(event) !== plainTalkKey) return;
    event.preventDefault(); // or Space would also click the button that has the focus
    talkKeyUp();
  }

  function talkKeyUp() {
    if (isTalkKeyDown) letGo();
    isTalkKeyDown = false;
  }

  addEventListener("keydown", keyDown, { signal });
  addEventListener("keyup", keyUp, { signal });
  addEventListener("blur", talkKeyUp, { signal });
}
