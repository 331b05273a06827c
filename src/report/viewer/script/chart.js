// A chart of values by turn, with a cursor that the pointer moves. Each line is named where it ends.

const LABEL_HEIGHT = 13;
const DASHES = [null, "7 3", "2 3", "9 3 2 3"];

/** Round numbers from `low` to `high`, no more than about `count` of them. */
function ticks(low, high, count) {
  const rough = Math.max(1, (high - low) / count);
  const step = [1, 2, 5, 10]
    .map((it) => it * 10 ** Math.floor(Math.log10(rough)))
    .find((it) => it >= rough);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => (first + at) * step,
  );
}

/** Moves heights apart, in their order, until labels fit at them within `top` and `bottom`. */
function spread(heights, top, bottom) {
  let floor = top - LABEL_HEIGHT;
  const lowered = heights.map((it) => (floor = Math.max(it, floor + LABEL_HEIGHT)));
  return lowered.map((it, at) => Math.min(it, bottom - LABEL_HEIGHT * (heights.length - 1 - at)));
}

class Chart {
  #turn = 0;
  #place = () => {};

  /** Each line has a `name`, a `role`, `values` from turn `first` on, and perhaps a `civ`. */
  constructor({ title, first, lines }, goTo) {
    Object.assign(this, {
      first,
      lines,
      last: first + Math.max(0, ...lines.map((it) => it.values.length - 1)),
    });
    this.svg = drawing("svg", { role: "img", "aria-label": title });
    this.node = element("figure", {}, element("figcaption", {}, title), this.svg);
    this.svg.onpointerdown = this.svg.onpointermove = (event) => {
      if (event.type === "pointerdown") this.svg.setPointerCapture(event.pointerId);
      if (event.buttons) goTo(this.turnAt(event.clientX - this.svg.getBoundingClientRect().left));
    };
    new ResizeObserver(() => this.#draw()).observe(this.node);
  }

  show(turn) {
    this.#turn = turn;
    this.#place();
  }

  #draw() {
    const { first, last, lines } = this;
    const { width, height } = this.svg.getBoundingClientRect();
    const hasFigures = lines.some((it) => it.role === "figure");
    const [left, right, top, bottom] = [42, width - (hasFigures ? 176 : 128), 7, height - 18];
    const values = lines.flatMap((it) => it.values);
    const [low, high] = [
      values.reduce((a, b) => Math.min(a, b), 0),
      values.reduce((a, b) => Math.max(a, b), 1),
    ];
    const x = (turn) => left + ((turn - first) / Math.max(1, last - first)) * (right - left);
    const y = (value) => bottom - ((value - low) / (high - low)) * (bottom - top);
    this.turnAt = (at) =>
      clamp(Math.round(first + ((at - left) / (right - left)) * (last - first)), first, last);

    const text = (x, y, anchor, words) =>
      drawing("text", { x, y, "text-anchor": anchor, class: "tick" }, words);
    const grid = ticks(low, high, 4).flatMap((it) => [
      drawing("path", { class: "grid", d: `M${left} ${y(it)}H${right}` }),
      text(left - 5, y(it) + 4, "end", it),
    ]);
    const turns = ticks(first, last, (right - left) / 45).map((it) =>
      text(x(it), height - 4, "middle", it),
    );
    const paths = lines.map((line, at) => {
      const points = line.values.flatMap((it, at) =>
        it === null ? [] : `${x(first + at).toFixed(1)} ${y(it).toFixed(1)}`,
      );
      const dashes =
        DASHES[({ civ: civs[line.civ]?.hatching, figure: at + 1 }[line.role] ?? 0) % DASHES.length];
      const style = { stroke: civs[line.civ]?.line ?? "#62656e", "stroke-dasharray": dashes };
      const d = `M${points[0]}L${points.join("L")}`;
      return { line, style, node: drawing("path", { class: line.role, d, ...style }) };
    });
    const [cursor, labels] = [drawing("path", { class: "cursor" }), drawing("g")];
    this.svg.replaceChildren(...grid, ...turns, ...paths.map((it) => it.node), cursor, labels);

    const ending = (it) => it.line.values.findLast((value) => value !== null);
    const named = paths
      .toSorted((a, b) => ending(b) - ending(a))
      .slice(0, Math.max(0, (bottom - top) / LABEL_HEIGHT + 1));
    const heights = spread(
      named.map((it) => y(ending(it))),
      top,
      bottom - 2,
    );
    this.#place = () => {
      const turn = clamp(this.#turn, first, last);
      cursor.setAttribute("d", `M${x(turn)} ${top}V${bottom}`);
      labels.replaceChildren(
        ...named.map(({ line, style }, at) => {
          const words = [
            drawing("tspan", { class: "value" }, line.values[turn - first] ?? ""),
            " ",
            line.name,
          ];
          return drawing(
            "g",
            { class: `label ${line.role}`, transform: `translate(${right + 4} ${heights[at]})` },
            drawing("path", { d: "M0 0H14", ...style }),
            drawing("text", { x: 18, y: 4 }, line.role === "figure" ? words.reverse() : words),
          );
        }),
      );
    };
    this.#place();
  }
}
