// Looking closer: click, wheel or buttons to zoom, and drag to move about.

const CLOSEST = 12;
const STEP = 1.6;
const CLICK_SCALE = 3;
const TREMOR = 12; // pixels that the mouse may wander in a click

export class Zoom {
  scale = 1;
  x = 0; // how far the picture's middle lies from the stage's
  y = 0;
  isDrag = false;

  // `layer` is kept lying exactly on the picture. What is put in it takes its own clicks.
  constructor(stage, photo, layer, onCloser) {
    Object.assign(this, { stage, photo, layer, onCloser });
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.by(Math.exp(-event.deltaY / 400), this.pointOf(event));
    });
    stage.addEventListener("pointerdown", (down) => down.button === 0 && this.follow(down));
    stage.addEventListener("click", (event) => {
      if (this.isDrag || event.detail > 1 || event.composedPath().includes(layer)) return; // a double click counts once
      this.by(this.scale > 1 ? 1 / this.scale : CLICK_SCALE, this.pointOf(event));
    });
    new ResizeObserver(() => this.place()).observe(stage);
  }

  closer() { this.by(STEP); }
  smaller() { this.by(1 / STEP); }
  reset() { this.by(1 / this.scale); }

  // The point stays where it is on the screen.
  by(factor, [x, y] = [0, 0]) {
    const scale = Math.min(Math.max(this.scale * factor, 1), CLOSEST);
    this.x = x + ((this.x - x) * scale) / this.scale;
    this.y = y + ((this.y - y) * scale) / this.scale;
    this.scale = scale < 1.01 ? 1 : scale;
    this.place();
    if (this.scale > 1) this.onCloser();
  }

  follow(down) {
    const { stage, x, y } = this;
    this.isDrag = false;
    stage.onpointermove = (event) => {
      if (!event.buttons) return (stage.onpointermove = null);
      const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
      this.isDrag ||= Math.hypot(across, along) > TREMOR;
      if (this.isDrag) stage.setPointerCapture(down.pointerId); // sooner, and it would take the layer's clicks
      Object.assign(this, { x: x + across, y: y + along });
      this.place();
    };
  }

  pointOf(event) {
    const box = this.stage.getBoundingClientRect();
    return [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
  }

  // The picture can never be dragged out of sight.
  place() {
    const { stage, photo, scale } = this;
    const fit = Math.min(stage.clientWidth / photo.naturalWidth, stage.clientHeight / photo.naturalHeight);
    const within = (offset, picture, room) => {
      const slack = Math.max((picture * fit * scale - room) / 2, 0) || 0;
      return Math.min(Math.max(offset, -slack), slack);
    };
    this.x = within(this.x, photo.naturalWidth, stage.clientWidth);
    this.y = within(this.y, photo.naturalHeight, stage.clientHeight);
    photo.style.transform = `translate(${this.x}px, ${this.y}px) scale(${scale})`;
    const [width, height] = [photo.naturalWidth * fit * scale || 0, photo.naturalHeight * fit * scale || 0];
    const [left, top] = [(stage.clientWidth - width) / 2 + this.x, (stage.clientHeight - height) / 2 + this.y];
    for (const [name, pixels] of Object.entries({ width, height, left, top })) this.layer.style[name] = `${pixels}px`;
    stage.classList.toggle("zoomed", scale > 1);
  }
}
