const main = document.querySelector("main");
const trouble = document.getElementById("trouble");
const frames = new Map(); // by file, and kept, so that no picture is fetched twice

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function ask(change) {
  const focused = document.activeElement.id;
  try {
    const reply = await fetch("split", change && { method: "POST", body: JSON.stringify(change) });
    trouble.textContent = reply.ok ? "" : await reply.text();
    if (reply.ok) show(await reply.json());
    document.getElementById(focused)?.focus();
  } catch {
    trouble.textContent = "The command has ended. Run it again to go on: your changes are remembered.";
  }
}

function arrow(sign, title, id, file, remark) {
  const onclick = () => ask({ action: "move", file, remark });
  return make("button", { id, title, ariaLabel: title, disabled: !file, onclick }, sign);
}

function remarkRow(remarks, at, own, next, isFirst) {
  const last = at === remarks.length - 1;
  const up = isFirst ? "Up to here is left out" : "Up to here goes with the photo before";
  return make(
    "p",
    { className: "remark" },
    arrow("↑", up, `up${at}`, !last && own, at + 1),
    arrow("↓", "The next photo starts here", `down${at}`, next, at),
    make("time", {}, remarks[at].time),
    make("span", {}, remarks[at].text),
  );
}

function photoSide({ file, skipped }, place) {
  if (!frames.has(file)) {
    frames.set(file, make("img", { loading: "lazy", alt: "", src: `photo?${new URLSearchParams({ file })}` }));
  }
  const onclick = () => ask({ action: skipped ? "include" : "skip", file });
  const label = skipped ? "It is spoken of after all" : "Nothing was said about this one";
  return make("div", {}, frames.get(file), make("h2", {}, file), make("button", { id: `skip${place}`, onclick }, label));
}

function show({ remarks, photos }) {
  const spoken = photos.filter((photo) => !photo.skipped);
  const sections = photos.map((photo, place) => {
    const next = spoken[spoken.indexOf(photo) + 1]?.file;
    const rows = photo.remarks.map((at) => remarkRow(remarks, at, photo.file, next, photo === spoken[0]));
    const nothing = photo.skipped ? "Skipped." : "The recording does not reach this photo.";
    const words = make("div", {}, ...(rows.length ? rows : [nothing]));
    return make("section", { className: rows.length ? "" : "skipped" }, photoSide(photo, place), words);
  });
  const unused = remarks.slice(0, spoken[0].remarks[0]).map((_, at) => remarkRow(remarks, at, null, spoken[0].file));
  if (unused.length) {
    const heading = make("div", {}, make("h2", {}, "Before the first photo, and left out"));
    sections.unshift(make("section", {}, heading, make("div", {}, ...unused)));
  }
  main.replaceChildren(...sections);
}

ask();
