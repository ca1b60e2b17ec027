// Her words go into the page only as text.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// Only on a change, or a screen reader would say it again at every move of the level meter.
export function write(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
}

// A double click counts once, unless each click is a step, as on Next.
export function onPress(element, act, isStep = false) {
  element.onclick = (event) => {
    if (event.detail) element.blur(); // so that a brushed Enter does not press it again
    if (isStep || event.detail < 2) act();
  };
  return element;
}

export const button = (act, ...children) => onPress(make("button", { type: "button" }, ...children), act);
