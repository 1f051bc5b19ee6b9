// Cards as they are drawn. A card is its text, such as "TH", and a hand a list of them.

import { button, el } from "./dom.js";

/** @type {Record<string, [symbol: string, name: string]>} */
export const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "ten", K: "king", Q: "queen", J: "jack", 9: "nine" };

/** @param {string | null} text */
export const cardsIn = (text) => (text ? text.split(" ") : []);

/** @param {string} card */
export const nameOf = (card) => `${RANKS[card[0]]} of ${SUITS[card[1]][1]}`;

/** The selector after the symbol keeps a phone from drawing it as an emoji. */
const symbolOf = (/** @type {string} */ suit) => `${SUITS[suit][0]}\ufe0e`;

/** @param {string | null} suit */
export const suitMark = (suit) =>
  suit
    ? el("span", { class: `suit ${suit}`, role: "img", "aria-label": SUITS[suit][1] }, symbolOf(suit))
    : el("span", {}, "No trump");

/** @param {string} card */
export const faceOf = (card) => [el("b", {}, card[0].replace("T", "10")), el("span", {}, symbolOf(card[1]))];

/** @param {string} card */
export const cardPicture = (card) =>
  el("span", { class: `card ${card[1]}`, role: "img", "aria-label": nameOf(card) }, faceOf(card));

/** Small cards, within a line of text. */
export const cardsInLine = (/** @type {string[]} */ cards) =>
  el("span", { class: "in-line" }, cards.map(cardPicture));

/**
 * For each card of the hand, whether it is one of `some`. A card that is there once marks one copy.
 * @param {string[]} hand
 * @param {string[]} some
 */
export const among = (hand, some) =>
  hand.map(
    (card, place) =>
      hand.slice(0, place).filter((each) => each === card).length <
      some.filter((each) => each === card).length,
  );

/**
 * Cards that can be tapped, in rows that wrap, so that none hides another.
 * @param {string[]} hand
 * @param {string} verb What a tap does, for those who cannot see.
 * @param {(place: number) => unknown} tap
 * @param {{ lit?: boolean[], usable?: boolean[] }} [marks]
 */
export const handOf = (hand, verb, tap, { lit, usable } = {}) =>
  el(
    "div",
    { class: "hand" },
    hand.map((card, place) =>
      button(faceOf(card), () => tap(place), {
        class: `card ${card[1]}${lit?.[place] ? " lit" : ""}`,
        "aria-label": `${verb} ${nameOf(card)}`,
        "aria-pressed": lit?.[place],
        disabled: usable && !usable[place],
      }),
    ),
  );
