// What lies on the table in a game, as one seat sees it.

import { cardPicture, cardsIn, cardsInLine, suitMark } from "./cards.js";
import { el, table } from "./dom.js";
import { paragraphs } from "./sheets.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{ leader: number, cards: string[], winner?: number, points?: number }} Trick */

// Each of these is summed up by a later event.
const DETAILS = ["play", "give", "bury"];

/**
 * @param {Game} game
 * @param {number} seat
 */
export const nameAt = (game, seat) => (seat === game.seat ? "You" : game.sheet.seat_names[seat]);

/** @param {Game} game */
function seats(game) {
  const { view, sheet } = game;
  const items = sheet.totals.map((total, seat) => {
    const call = game.events.findLast((event) => event.seat === seat && ["bid", "pass"].includes(event.kind));
    const taken = view.tricks.reduce(
      (sum, trick) => sum + (trick.winner === seat ? (trick.points ?? 0) : 0),
      0,
    );
    const meld = view.melds[seat]?.total;
    const lines =
      view.phase === "auction"
        ? [call?.action ?? "", seat === view.dealer ? "dealer" : ""]
        : [meld === undefined ? "" : `meld ${meld}`, view.tricks.length ? `took ${taken}` : ""];
    return el(
      "li",
      { "aria-current": seat === view.turn ? "true" : null },
      el("span", {}, nameAt(game, seat)),
      el("b", {}, total),
      lines.map((line) => el("small", {}, line || "\u00a0")),
    );
  });
  return el("ol", { class: "seats", "aria-label": "Seats" }, items);
}

/**
 * @param {Game} game
 * @param {Trick} trick
 */
const plays = (game, { leader, cards }) =>
  cards.map((card, place) => ({ card, name: nameAt(game, (leader + place) % game.sheet.totals.length) }));

/** @param {Game} game */
function felt(game) {
  const { view } = game;
  const last = view.tricks.at(-1);
  const trick = view.trick.length ? { leader: view.leader, cards: view.trick } : last;
  const { bidder } = view;
  const partners =
    view.sides.find((side) => side.includes(bidder ?? -1))?.filter((seat) => seat !== bidder) ?? [];
  const company =
    view.phase !== "auction" &&
    partners.length > 0 &&
    `, with ${new Intl.ListFormat("en-GB").format(partners.map((seat) => (seat === game.seat ? "you" : nameAt(game, seat))))}`;
  const facts = [
    view.bid !== null && bidder !== null && [`${nameAt(game, bidder)} bid ${view.bid}`, company],
    view.trump && [
      "trump ",
      el("span", { class: "in-line" }, el("span", { class: "card" }, suitMark(view.trump))),
    ],
    view.called && ["called ", cardsInLine([view.called])],
    view.moon && ["the moon"],
    view.turned && [`stock ${view.stock_size} on `, cardsInLine([view.turned])],
    view.widow && !trick && ["widow ", cardsInLine(cardsIn(view.widow))],
  ].flatMap((fact) => (fact ? [el("span", {}, fact)] : []));
  const cards =
    trick &&
    plays(game, trick).map(({ card, name }) => el("li", {}, cardPicture(card), el("span", {}, name)));
  const outcome = last?.winner !== undefined && `${nameAt(game, last.winner)} took ${last.points}`;
  return el(
    "div",
    { class: "felt" },
    el("p", { class: "facts" }, facts.length ? facts : "No bid yet"),
    cards && el("ol", { class: "trick", "aria-label": "The trick" }, cards),
    last &&
      el("p", { class: "last" }, trick !== last && ["Last trick: ", cardsInLine(last.cards)], ` ${outcome}`),
  );
}

/** @param {Game} game */
function melds(game) {
  const rows = game.view.melds.map(({ total, cards }, seat) => [
    nameAt(game, seat),
    cardsInLine(cardsIn(cards)),
    total,
  ]);
  return rows.length > 0 && el("div", { class: "melds" }, table(["Meld", "Cards", "Points"], rows));
}

/** @param {Game} game */
export function tableOf(game) {
  const told = game.events.filter(({ kind }) => !DETAILS.includes(kind));
  const ending = told.filter(({ kind }) => kind === "score" || kind === "win");
  const story = told.filter((event) => !ending.includes(event)).reverse();
  return [
    seats(game),
    ending.length > 0 &&
      el(
        "div",
        { class: "panel verdict stack", role: "status" },
        ending.flatMap(({ text }) => paragraphs(text)),
      ),
    felt(game),
    melds(game),
    el(
      "ol",
      { class: "log", "aria-label": "What happened, the latest first" },
      story.map(({ text }) => el("li", {}, text)),
    ),
    game.is_from_file &&
      game.is_secret &&
      el("p", { class: "faint" }, "This game came from a file, which tells its cards."),
  ];
}
