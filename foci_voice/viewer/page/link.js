// The line to the sitting: the view comes down it, and intents go up.

const PAGE = Math.random().toString(36).slice(2); // so that closing this tab ends its take, and no other's
const RETRY = 500; // milliseconds
const PATIENCE = 4; // tries before she is told
const NO_ANSWER = "Foci Voice is not answering. Try again in a moment.";

// One at a time, so that a release never overtakes its press. Gives the reason if it was refused.
let sending = Promise.resolve();
export function send(intent, ...given) {
  const body = JSON.stringify(given);
  // With no referrer, some browsers hide the origin.
  const options = { method: "POST", body, keepalive: !given.length, referrerPolicy: "origin" };
  sending = sending
    .then(() => fetch(`${intent}?page=${PAGE}`, options))
    .then(async (reply) => (reply.ok ? null : (await reply.text()) || NO_ANSWER))
    .catch(() => NO_ANSWER);
  return sending;
}

export async function read(route) {
  const reply = await fetch(route).catch(() => null);
  if (!reply?.ok) throw new Error((await reply?.text()) || NO_ANSWER);
  return reply.json();
}

// Only the sitting's own word ends the page. A broken connection is tried again for as long as it takes.
export function follow({ show, lost, ended, isTalking }) {
  let events, retry, hasEnded;
  let failures = 0;

  function hangUp() {
    clearTimeout(retry);
    events?.close();
    events = null;
  }

  function connect() {
    if (events || hasEnded) return;
    events = new EventSource(`events?page=${PAGE}`);
    events.onmessage = (event) => {
      failures = 0;
      show(JSON.parse(event.data));
      restIfUnseen();
    };
    events.addEventListener("ended", () => {
      hasEnded = true;
      hangUp();
      ended();
    });
    events.onerror = () => {
      hangUp();
      if (++failures >= PATIENCE) lost();
      retry = setTimeout(connect, RETRY);
    };
  }

  // A browser allows only six connections to one address, and she may have opened the page many times.
  function restIfUnseen() {
    if (document.hidden && !isTalking()) hangUp();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? restIfUnseen() : connect()));
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", connect);
  connect();
}
