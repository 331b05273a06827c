// The map's canvas: what part of the world it shows, and the pointer on it.

const MAX_SCALE = 56;

class MapView {
  #canvas = byId("map");
  /** The terrain alone, until the view changes. */
  #terrain = null;
  /** As a multiple of the size at which the whole map fits. */
  #zoom = 1;
  /** In tiles. */
  #middle = [COLUMNS / 2, ROWS / 2];
  /** In pixels. Asking the canvas each time would make the browser lay the page out. */
  #size = [1, 1];
  #hovered = null;
  #marked = null;
  /** The civs that stand out, if not all. */
  lit = null;

  constructor(frame) {
    this.frame = frame;
    const canvas = this.#canvas;
    const pointAt = (tile) => {
      this.#hovered = tile;
      this.#describe();
    };
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointerleave = () => pointAt(null);
    canvas.onpointermove = (event) => {
      const [x, y] = this.#pointer(event);
      if (canvas.hasPointerCapture(event.pointerId)) {
        const { scale } = this.#view();
        const [middleX, middleY] = this.#middle;
        this.#look(this.#zoom, [
          middleX - event.movementX / scale,
          middleY - event.movementY / scale,
        ]);
      } else pointAt(tileAt(Math.floor(x), Math.floor(y)));
    };
    canvas.ondblclick = (event) => this.zoomBy(2, this.#pointer(event));
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(2 ** clamp(-event.deltaY / 300, -0.5, 0.5), this.#pointer(event));
    };
    new ResizeObserver(() => {
      this.#size = [canvas.clientWidth, canvas.clientHeight];
      this.#look(this.#zoom, this.#middle);
    }).observe(canvas);
    byId("legend").append(...legend());
  }

  get #fittingScale() {
    const [width, height] = this.#size;
    return clamp(Math.min(width / COLUMNS, height / ROWS) || 1, 0.1, MAX_SCALE);
  }

  #view() {
    const [size, scale] = [this.#size, this.#fittingScale * this.#zoom];
    const corner = this.#middle.map((it, axis) => it - size[axis] / scale / 2);
    const first = corner.map((it) => Math.max(0, Math.floor(it) - 1));
    const last = [COLUMNS, ROWS].map((it, axis) =>
      Math.min(it - 1, Math.ceil(corner[axis] + size[axis] / scale)),
    );
    const spot = (tile) => [columnOf(tile), rowOf(tile)];
    return {
      scale,
      corner,
      first,
      last,
      pixel: 1 / scale,
      centre: (tile) => spot(tile).map((it, axis) => (it + 0.5 - corner[axis]) * scale),
      shows: (tile) => spot(tile).every((it, axis) => first[axis] <= it && it <= last[axis]),
    };
  }

  #pointer({ offsetX, offsetY }) {
    const { corner, scale } = this.#view();
    return [corner[0] + offsetX / scale, corner[1] + offsetY / scale];
  }

  #look(zoom, middle) {
    this.#zoom = clamp(zoom, 1, MAX_SCALE / this.#fittingScale);
    this.#middle = [COLUMNS, ROWS].map((extent, axis) => {
      const reach = Math.min(extent, this.#size[axis] / this.#fittingScale / this.#zoom) / 2;
      return clamp(middle[axis], reach, extent - reach);
    });
    this.#terrain = null;
    this.paint();
  }

  /** An `anchor` stays where it is on the screen. Without one, it closes in on any marked tile. */
  zoomBy(factor, anchor) {
    const zoom = clamp(this.#zoom * factor, 1, MAX_SCALE / this.#fittingScale);
    const around = (it, axis) => anchor[axis] + ((it - anchor[axis]) * this.#zoom) / zoom;
    this.#look(zoom, anchor ? this.#middle.map(around) : this.#focus);
  }

  get #focus() {
    return this.#marked === null
      ? this.#middle
      : [columnOf(this.#marked) + 0.5, rowOf(this.#marked) + 0.5];
  }

  /** Rings a tile, or none, and brings it to the middle as far as the zoom allows. */
  mark(tile) {
    this.#marked = tile;
    if (tile !== null && this.#zoom > 1) this.#look(this.#zoom, this.#focus);
  }

  paint() {
    const [canvas, view, density] = [this.#canvas, this.#view(), devicePixelRatio];
    const inTiles = (pen) => {
      const scale = view.scale * density;
      pen.setTransform(scale, 0, 0, scale, -view.corner[0] * scale, -view.corner[1] * scale);
      return pen;
    };
    if (!this.#terrain) {
      [canvas.width, canvas.height] = this.#size.map((it) => Math.max(1, Math.round(it * density)));
      const sheet = new OffscreenCanvas(canvas.width, canvas.height);
      paintTerrain(inTiles(sheet.getContext("2d")), view);
      this.#terrain = sheet.transferToImageBitmap();
    }
    const [pen, isDim] = [canvas.getContext("2d"), (seat) => this.lit?.includes(seat) === false];
    pen.reset();
    pen.drawImage(this.#terrain, 0, 0);
    paintTerritory(inTiles(pen), view, this.frame, isDim);
    paintWorks(pen, view, this.frame);
    pen.setTransform(density, 0, 0, density, 0, 0);
    paintPieces(pen, view, this.frame, isDim);
    if (this.#marked !== null) {
      const ring = (colour, width) =>
        stamp(
          pen,
          "city",
          view.centre(this.#marked),
          clamp(1.6 * view.scale, 18, 30),
          null,
          colour,
          width,
        );
      ring("#fff", 6);
      ring(INK, 2.5);
    }
    this.#describe();
  }

  #describe() {
    const [tile, card] = [this.#hovered ?? this.#marked, byId("tile")];
    card.hidden = tile === null;
    if (tile !== null)
      card.replaceChildren(...this.frame.describe(tile).map((it) => element("div", {}, it)));
  }
}
