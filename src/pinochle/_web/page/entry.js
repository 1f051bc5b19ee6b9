// The form for a deal's figures. The server says which it has, and what they would score.

import { ask, latestOnly } from "./api.js";
import { SUITS, suitMark } from "./cards.js";
import { button, choices, dialog, el, field, fill, numberIn, numberInput, report, sentence } from "./dom.js";
import { meldCounter } from "./meld.js";

/** @type {Record<string, string>} */
const TITLES = {
  bidder: "Who took the bid?",
  partner: "Partner",
  bid: "Bid",
  trump: "Trump",
  conceded: "Conceded",
  moon: "Moon declared",
  meld: "Meld",
  trick_points: "Trick points (one may be left empty, for the rest)",
  tricks_won: "Tricks won",
};

/**
 * @param {string} title
 * @param {import("./sheets.js").Sheet} sheet
 * @param {string} path The sheet's, in the API.
 * @param {Record<string, any>} start
 * @param {(fields: object) => Promise<void>} save
 */
export async function dealDialog(title, sheet, path, start, save) {
  /** @type {Record<string, any>} */
  const figures = { ...("bidder" in start && { partner: null }), ...start };
  /** @type {Record<string, string[]>} */
  let form = {};
  const closing = new AbortController();
  const newest = latestOnly(closing.signal);
  const parts = Object.fromEntries(
    Object.keys(TITLES).map((name) => [name, el("div", { "data-figure": name })]),
  );
  const preview = el("div", { class: "panel stack", role: "status" });

  /** The figures that the form has a place for. A form without a contract keeps a trump that is known. */
  const entered = () =>
    Object.fromEntries(
      Object.entries(figures).filter(([name]) => name in form || (name === "trump" && !("bidder" in form))),
    );

  async function check() {
    const before = form;
    const answer = await ask(`${path}/preview`, {
      body: Object.keys(form).length ? entered() : figures,
      signal: newest(),
    });
    form = answer.form;
    for (const [name, part] of Object.entries(parts)) {
      // A part that stays the same is left alone, since the person may be typing in it.
      if (JSON.stringify(form[name]) !== JSON.stringify(before[name]))
        fill(part, name in form && control(name));
    }
    if (Object.keys(figures).some((name) => name in form !== name in before) && Object.keys(before).length)
      return check();
    const { problem } = answer;
    const lines = problem
      ? problem.code === "missing"
        ? []
        : [sentence(problem.message)]
      : answer.text.split("\n");
    fill(
      preview,
      lines.map((/** @type {string} */ line) => el("p", { class: problem && "lost" }, line)),
    );
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  function set(name, value) {
    if (value === undefined) delete figures[name];
    else figures[name] = value;
    check().catch(report);
  }

  /** @param {string} name */
  function control(name) {
    const choose = (/** @type {unknown} */ value) => set(name, value);
    if (name === "bidder" || name === "partner") {
      // Where teams have the names, a team's seats are all one choice.
      const seats = sheet.seat_names.length;
      const named = sheet.names.length || seats;
      /** @type {[number | null, string][]} */
      const options = form[name].slice(0, named).map((label, seat) => [seat, label]);
      if (form[name].length > seats) options.push([null, form[name][seats]]);
      return choices(TITLES[name], name, options, figures[name] && figures[name] % named, choose);
    }
    if (name === "trump") {
      return choices(
        "Trump",
        name,
        Object.keys(SUITS).map((suit) => [suit, suitMark(suit)]),
        figures.trump,
        choose,
      );
    }
    if (name === "bid") {
      const box = numberInput(name, figures.bid, { oninput: () => choose(numberIn(box) ?? undefined) });
      return field("Bid", box);
    }
    if (name === "conceded" || name === "moon") {
      const box = el("input", {
        type: "checkbox",
        name,
        checked: figures[name] === true,
        onchange: () => choose(box.checked),
      });
      return el("label", { class: "tick" }, box, TITLES[name]);
    }
    return numbers(name);
  }

  /** @param {string} name */
  function numbers(name) {
    const isMeld = name === "meld";
    const read = () => {
      const values = boxes.map(numberIn);
      set(
        name,
        values.every((value) => value === null)
          ? undefined
          : values.map((value) => value ?? (isMeld ? 0 : null)),
      );
    };
    const boxes = form[name].map((label, place) =>
      numberInput(name, figures[name]?.[place], {
        min: 0,
        oninput: read,
        "aria-label": `${TITLES[name].split(" (")[0]}: ${label}`,
      }),
    );
    const cells = boxes.map((box, place) => {
      const label = form[name][place];
      const isShared = boxes.length < sheet.seat_names.length;
      const count = () =>
        countInto(box, isShared, label, sheet, figures.trump, (trump) => {
          // Every hand of a deal is counted with one trump.
          figures.trump ??= trump;
          fill(parts.trump, "trump" in form && control("trump"));
          read();
        });
      const counter =
        isMeld && button("Count", count, { class: "narrow", "aria-label": `Count the meld of ${label}` });
      return el("div", { class: "row" }, field(label, box), counter);
    });
    return el(
      "fieldset",
      {},
      el("legend", {}, el("b", {}, TITLES[name])),
      el("div", { class: "pairs" }, cells),
    );
  }

  await check();
  const { bidder, partner, bid, trump, conceded, moon, ...lists } = parts;
  const content = [
    bidder,
    partner,
    el("div", { class: "row contract" }, bid, trump),
    ...Object.values(lists),
    el("div", { class: "row" }, conceded, moon),
    preview,
  ];
  const write = () => {
    // Left out, it would be taken for nobody.
    if ("partner" in form && !("partner" in figures)) throw new Error("say who was the partner");
    return save({ figures: entered() });
  };
  const box = dialog(title, content, ["Write it down", write]);
  box.addEventListener("close", () => closing.abort());
}

/**
 * Count a hand's meld into a box.
 * @param {HTMLInputElement} box
 * @param {boolean} isShared Partners count their hands in turn, and each adds to it.
 * @param {string} name
 * @param {import("./sheets.js").Sheet} sheet
 * @param {string | undefined} trump
 * @param {(trump: string) => void} changed
 */
async function countInto(box, isShared, name, sheet, trump, changed) {
  const table = await ask("table", { body: { rules: sheet.rules } });
  const closing = new AbortController();
  const already = isShared ? (numberIn(box) ?? 0) : 0;
  const { results, picker, result } = meldCounter(
    table,
    { text: "", signal: closing.signal, trump },
    () => {},
  );
  const add = async () => {
    const counted = await result();
    box.valueAsNumber = already + counted.total;
    changed(counted.trump);
  };
  const counter = dialog(
    `Meld of ${name}`,
    [results],
    [already ? `Add to ${already}` : "Use it", add],
    picker,
  );
  counter.addEventListener("close", () => closing.abort());
}
