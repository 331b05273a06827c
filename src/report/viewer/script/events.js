// The list of events. Only the rows in sight exist, so a long game costs no more than a short one.

const ROW_HEIGHT = 42;

class EventList {
  #all = game.events.map(([turn, topic, parties, tile, war, lines], place) => ({
    place,
    turn,
    topic,
    parties,
    tile,
    war,
    lines,
  }));
  #topics = new Set([0, 1]);
  #listed = [];
  #picked = null;
  #turn = 0;
  #box = byId("events");

  constructor(onPick) {
    this.onPick = onPick;
    const chip = (name, topic) => {
      const click = ({ target }) => {
        if (!this.#topics.delete(topic)) this.#topics.add(topic);
        target.ariaPressed = this.#topics.has(topic);
        this.#filter();
      };
      return element("button", { "aria-pressed": this.#topics.has(topic), click }, name);
    };
    byId("topics").append(...game.topics.map(chip));
    byId("civ").append(...civs.map((it) => element("option", { value: it.seat }, it.name)));
    byId("search").oninput = byId("civ").onchange = () => this.#filter();
    this.#box.onscroll = () => this.#fill();
    new ResizeObserver(() => this.#fill()).observe(this.#box);
    this.#filter();
  }

  /** A search looks through every topic. */
  #filter() {
    const [words, civ] = [
      byId("search").value.toLowerCase().split(" ").filter(Boolean),
      byId("civ").value,
    ];
    const says = (it) => words.every((word) => it.lines[0].toLowerCase().includes(word));
    this.#listed = this.#all.filter(
      (it) =>
        (words.length ? says(it) : this.#topics.has(it.topic)) &&
        (civ === "" || it.parties.includes(Number(civ))),
    );
    byId("topics").classList.toggle("idle", words.length > 0);
    byId("count").value = counted(this.#listed.length, "event");
    this.#box.firstChild.style.height = `${this.#listed.length * ROW_HEIGHT}px`;
    this.#box.firstChild.replaceChildren();
    this.show(this.#turn);
  }

  /** Keeps the picked event in sight, or else the latest. */
  show(turn) {
    this.#turn = turn;
    const [box, picked] = [this.#box, this.#listed.indexOf(this.#picked)];
    if (picked < 0) {
      box.scrollTop =
        (this.#listed.findLastIndex((it) => it.turn <= turn) + 1) * ROW_HEIGHT -
        0.6 * box.clientHeight;
    } else {
      box.scrollTop = clamp(
        box.scrollTop,
        (picked + 1) * ROW_HEIGHT - box.clientHeight,
        picked * ROW_HEIGHT,
      );
    }
    this.#fill();
  }

  /** Opens an event under the list, or none. */
  select(event) {
    this.#picked = event;
    byId("picked").hidden = !event;
    if (event) byId("picked").replaceChildren(...paragraphs(event.lines));
  }

  /** Picks the next event in the list, or with -1 the one before. */
  step(direction) {
    const lead = (it) =>
      direction * (this.#picked ? it.place - this.#picked.place : it.turn - this.#turn - 0.5);
    const event = this.#listed[direction > 0 ? "find" : "findLast"]((it) => lead(it) > 0);
    if (event) this.onPick(event);
  }

  /** A row that stays in sight is kept, and so is the focus on it. */
  #fill() {
    const [rows, first] = [
      this.#box.firstChild,
      Math.max(0, Math.floor(this.#box.scrollTop / ROW_HEIGHT) - 2),
    ];
    const wanted = this.#listed.slice(first, first + this.#box.clientHeight / ROW_HEIGHT + 5);
    for (const row of [...rows.children]) if (!wanted.includes(row.event)) row.remove();
    for (const [at, event] of wanted.entries()) {
      if (rows.children[at]?.event !== event)
        rows.insertBefore(this.#row(event, first + at), rows.children[at] ?? null);
      rows.children[at].classList.toggle("later", event.turn > this.#turn);
      rows.children[at].ariaCurrent = event === this.#picked;
    }
  }

  #row(event, place) {
    const style = `top:${place * ROW_HEIGHT}px;height:${ROW_HEIGHT}px`;
    const row = element(
      "button",
      { class: event.war ? "row major" : "row", style, click: () => this.onPick(event) },
      element("span", { class: "when" }, event.turn),
      event.parties.length ? badge(event.parties[0]) : element("span"),
      element("span", { class: "words" }, event.lines[0]),
    );
    return Object.assign(row, { event });
  }
}
