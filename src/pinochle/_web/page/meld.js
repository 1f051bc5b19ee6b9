// Counting meld.

import { recall, remember } from "./api.js";
import { among, cardsIn, cardsInLine, handOf, suitMark } from "./cards.js";
import { button, choices, el, fill } from "./dom.js";
import { cardPicker } from "./picker.js";

/**
 * The counter, in two parts: the results, and the picker.
 * @param {import("./main.js").Table} table
 * @param {{ text: string, signal: AbortSignal, trump?: string }} start
 * @param {(hand: string[]) => void} tell Hears of every change.
 */
export function meldCounter(table, start, tell) {
  const results = el("div", { class: "stack totals" });
  let chosenTrump = start.trump;
  let chosenMeld = -1;
  let latest = { total: 0, trump: "" };

  /** @param {import("./picker.js").Counted} counted */
  function draw(counted) {
    const { hand, scores } = counted;
    const suits = Object.keys(scores);
    const trump =
      chosenTrump ?? suits.reduce((best, suit) => (scores[suit].total > scores[best].total ? suit : best));
    const { melds, total } = scores[trump];
    const lit = among(hand, cardsIn(melds[chosenMeld]?.cards));
    /** @param {number} place */
    const light = (place) => {
      chosenMeld = place === chosenMeld ? -1 : place;
      draw(counted);
    };
    fill(
      results,
      choices(
        "Meld with each suit as trump",
        "counted-trump",
        suits.map((suit) => [suit, [suitMark(suit), el("b", {}, scores[suit].total)]]),
        trump,
        (suit) => {
          chosenTrump = suit;
          picker.count();
        },
      ),
      handOf(hand, "Take back", (place) => picker.remove(hand[place]), { lit }),
      el(
        "p",
        { class: "faint" },
        hand.length
          ? `${hand.length} of ${table.hand_size} cards. Tap one to take it back${melds.length ? ", or a meld to light it" : ""}.`
          : "Tap your cards, or type them. You can also type melds, such as “run in hearts, aces around”.",
      ),
      el(
        "ul",
        { class: "list" },
        melds.map((meld, place) => {
          const label = [
            el("span", {}, meld.title, " ", cardsInLine(cardsIn(meld.cards))),
            el("b", {}, meld.points),
          ];
          return el(
            "li",
            {},
            button(label, () => light(place), { "aria-pressed": place === chosenMeld }),
          );
        }),
      ),
    );
    latest = { total, trump };
    tell(hand);
  }

  const picker = cardPicker(table, { ...start, trump: () => chosenTrump }, (counted) => {
    chosenMeld = -1;
    draw(counted);
  });
  // The last tap may still be on its way.
  const result = async () => {
    if (!(await picker.count())) throw new Error("first mend the cards");
    return latest;
  };
  return { results, picker: picker.element, result };
}

/** Each deck has its own remembered hand, which the screens for meld and for bidding share. */
export const handKey = (/** @type {import("./main.js").Table} */ table) =>
  `hand ${table.deck[0].length} ${table.copies}`;

/** @param {import("./main.js").Screen} screen */
export function meldScreen({ shown, dock, signal, table }) {
  const start = { text: recall(handKey(table), ""), signal };
  const { results, picker } = meldCounter(table, start, (hand) => remember(handKey(table), hand.join(" ")));
  fill(shown, results);
  fill(dock, picker);
}
