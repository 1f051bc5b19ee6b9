// A person's hand, and a control for each of the legal actions.

import { among, cardsIn, cardsInLine, handOf, suitMark } from "./cards.js";
import { button, dialog, el, fill, sentence } from "./dom.js";

/** @type {Record<string, string>} */
const WORDS = { moon: "Shoot the moon", misdeal: "Claim a misdeal" };
// These cannot be taken back, and lie close to the cards.
const CONFIRMED = ["concede", "moon", "misdeal"];

/**
 * @param {import("./game.js").Game} game
 * @param {(action: string) => Promise<void>} act
 * @param {string[]} hinted The actions of a hint, which are lit or chosen.
 */
export function movesOf(game, act, hinted) {
  const { view, cards_due } = game;
  const legal = view.turn === game.seat ? view.legal_actions : [];
  const hand = cardsIn(view.hand);
  /** What follows the verb in each such action. */
  const objects = (/** @type {string} */ verb, actions = legal) =>
    actions.filter((action) => action.startsWith(`${verb} `)).map((action) => action.slice(verb.length + 1));
  const verb = ["play", "bury", "give"].find((each) => objects(each).length) ?? "play";
  const usable = hand.map((card) => objects(verb).includes(card));
  const lit = among(hand, objects(verb, hinted));
  const cards = el("div", { class: usable.includes(true) ? "" : "waiting" });
  const confirm = button("", () => act(`${verb} ${hand.filter((_, place) => lit[place]).join(" ")}`), {
    class: "main",
  });

  function drawHand() {
    /** @param {number} place */
    const tap = (place) => {
      if (verb === "play") return act(`play ${hand[place]}`);
      lit[place] = !lit[place];
      drawHand();
    };
    const chosen = lit.filter(Boolean).length;
    fill(cards, handOf(hand, verb === "play" ? "Play" : "Choose", tap, { lit, usable }));
    fill(
      confirm,
      chosen === cards_due ? `${sentence(verb)} these` : `${sentence(verb)} ${cards_due}: ${chosen} chosen`,
    );
    confirm.disabled = chosen !== cards_due;
  }

  /** @param {string} action */
  function control(action) {
    const [kind, ...rest] = action.split(" ");
    const words = game.offered_melds[action] ?? WORDS[kind] ?? sentence(kind);
    const label = kind === "trump" ? suitMark(rest[0]) : [kind !== "call" && `${words} `, cardsInLine(rest)];
    const work = CONFIRMED.includes(kind)
      ? () => dialog(`${words}?`, [], [words, () => act(action)])
      : () => act(action);
    return button(label, work, { class: hinted.includes(action) && "hinted" });
  }

  drawHand();
  const others = legal.filter((action) => !["bid", verb].includes(action.split(" ")[0]));
  const bids = objects("bid");
  const controls = [
    // The short ones lead, so that "Draw" is not out of sight below many melds.
    ...others.sort((one, other) => one.length - other.length).map(control),
    bids.length > 0 && bidder(bids, objects("bid", hinted)[0], act),
    verb !== "play" && confirm,
  ];
  return [cards, el("div", { class: "row wrap" }, controls)];
}

/**
 * A menu of the legal bids, beside the button that makes the chosen one.
 * @param {string[]} bids
 * @param {string | undefined} hinted
 * @param {(action: string) => Promise<void>} act
 */
function bidder(bids, hinted, act) {
  const menu = el(
    "select",
    { "aria-label": "How much" },
    bids.map((bid) => el("option", { selected: bid === hinted }, bid)),
  );
  return el(
    "div",
    { class: "row" },
    menu,
    button("Bid", () => act(`bid ${menu.value}`), { class: "main" }),
  );
}
