// The chance of making each bid, with a line for each trump.

import { SUITS, suitMark } from "./cards.js";
import { el } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 190, 36, 12, 16, 22];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {Record<string, Record<string, number>>} chances By trump, and then by bid.
 * @param {number | null} limit
 */
export function chanceChart(chances, limit) {
  const bids = Object.keys(Object.values(chances)[0]).map(Number);
  const [least, span] = [bids[0], Math.max(bids[bids.length - 1] - bids[0], 1)];
  const x = (/** @type {number} */ bid) => LEFT + ((bid - least) / span) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ chance) => TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM);
  const unit = 10 ** Math.max(Math.floor(Math.log10(span / 6)), 0);
  const step = [1, 2, 5, 10].map((times) => times * unit).find((each) => span / each <= 7) ?? span;
  const ticks = Array.from({ length: 8 }, (_, place) => (Math.ceil(least / step) + place) * step);
  const picture = shape(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "The chance of making each bid, in each suit",
    },
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((chance) => [
      shape("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(chance), y2: y(chance) }),
      shape("text", { x: LEFT - 4, y: y(chance) + 4, "text-anchor": "end" }, `${100 * chance}%`),
    ]),
    ...ticks
      .filter((bid) => bid <= least + span)
      .map((bid) => shape("text", { x: x(bid), y: HEIGHT - 6, "text-anchor": "middle" }, `${bid}`)),
    ...Object.entries(chances).map(([suit, line]) =>
      shape("polyline", { class: suit, points: bids.map((bid) => `${x(bid)},${y(line[bid])}`).join(" ") }),
    ),
  );
  if (limit !== null && limit >= least && limit <= least + span) {
    picture.append(
      shape("line", { class: "limit", x1: x(limit), x2: x(limit), y1: TOP - 3, y2: y(0) }),
      shape("text", { x: Math.min(x(limit), WIDTH - 28), y: 10, "text-anchor": "middle" }, `limit ${limit}`),
    );
  }
  const key = Object.keys(chances).map((suit) =>
    el("span", { class: suit }, " ", suitMark(suit), ` ${SUITS[suit][1]} `),
  );
  return el("figure", {}, el("figcaption", {}, el("h3", {}, "Chance of making each bid"), key), picture);
}
