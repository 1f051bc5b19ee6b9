// Entering cards, by tapping or typing.

import { ask, latestOnly } from "./api.js";
import { cardsIn, faceOf, nameOf } from "./cards.js";
import { button, el, fill, report, sentence } from "./dom.js";

/** @typedef {{ title: string, points: number, cards: string }} Meld */
/** @typedef {{ total: number, melds: Meld[], cards: string }} MeldScore */
/** @typedef {{ hand: string[], scores: Record<string, MeldScore> }} Counted */

/**
 * A keypad of cards and a line to type in. Each change is counted by the server, and given to `show`.
 * @param {import("./main.js").Table} table
 * @param {{ text: string, signal: AbortSignal, trump?: () => string | undefined }} start
 * @param {(counted: Counted) => void} show
 */
export function cardPicker(table, { text, signal, trump }, show) {
  /** @type {string[]} */
  let hand = [];
  const newest = latestOnly(signal);
  const problem = el("p", { class: "problem", role: "status" });
  const line = el("input", {
    value: text,
    "aria-label": "Cards",
    placeholder: "Tap, or type AS 10H QD…",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    oninput: count,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      line.blur();
    },
  });
  // A key's listener is a plain one, since a second tap on it is a second copy.
  const keys = new Map(
    table.deck.flat().map((card) => {
      const attributes = { type: "button", class: card[1], "aria-label": `Add ${nameOf(card)}` };
      return [card, el("button", { ...attributes, onclick: () => set([...hand, card]) })];
    }),
  );

  function drawKeys() {
    for (const [card, key] of keys) {
      const held = hand.filter((each) => each === card).length;
      fill(key, faceOf(card), held > 0 && el("i", {}, held));
      key.disabled = held >= table.copies;
    }
  }

  /** Resolves to whether the line could be read. */
  async function count() {
    try {
      const body = { hand: line.value, trump: trump?.(), rules: table.rules };
      const counted = await ask("count", { body, signal: newest() });
      fill(problem, counted.problem && sentence(counted.problem.message.split("\n")[0]));
      if (counted.problem) return false;
      hand = cardsIn(counted.hand);
      drawKeys();
      show({ hand, scores: counted.scores });
      return true;
    } catch (error) {
      report(error);
      return false;
    }
  }

  /** @param {string[]} cards */
  function set(cards) {
    hand = cards;
    line.value = cards.join(" ");
    drawKeys();
    return count();
  }

  drawKeys();
  count();
  const element = el(
    "div",
    { class: "stack" },
    problem,
    el(
      "div",
      { class: "row" },
      line,
      button("Clear", () => set([]), { class: "narrow" }),
    ),
    el(
      "div",
      { class: "keypad" },
      ...table.deck.map((suit) => el("div", {}, ...suit.map((card) => keys.get(card)))),
    ),
  );
  /** @param {string} card */
  const remove = (card) => hand.includes(card) && set(hand.toSpliced(hand.indexOf(card), 1));
  return { element, remove, count };
}
