// How high to bid, and then what to bury or pass.

import { ask, latestOnly, recall, remember } from "./api.js";
import { cardsIn, cardsInLine, handOf, SUITS, suitMark } from "./cards.js";
import { chanceChart } from "./chart.js";
import { button, choices, dialog, el, field, fill, numberIn, numberInput, sentence, table } from "./dom.js";
import { handKey } from "./meld.js";
import { cardPicker } from "./picker.js";

/** @type {Record<string, string>} */
const STEPS = { bury: "Bury", pass: "Pass to the bidder", return: "Pass back" };
// So that the same hand and bids always get the same answer.
const SEED = 1;

/** @param {{ text: string, reason: string }} hint */
export const hintPanel = (hint) =>
  el(
    "div",
    { class: "panel verdict", role: "status" },
    el("h2", {}, sentence(hint.text)),
    el("p", {}, hint.reason && `${sentence(hint.reason)}.`),
  );

/** @param {import("./main.js").Screen} screen */
export function bidScreen({ shown, dock, signal, table: game }) {
  if (!game.has_bidding)
    return fill(shown, el("p", {}, "This game has no bidding. Choose other rules above."));
  /** @type {string[]} */
  let hand = [];
  const newest = latestOnly(signal);
  const bids = el("input", {
    placeholder: "Bids so far: 44 pass",
    "aria-label": "Bids so far",
    autocomplete: "off",
  });
  const rateButton = el("button", { class: "main narrow" }, "How high?");
  const asking = el("form", { class: "row", onsubmit: rate }, bids, rateButton);

  const picker = cardPicker(game, { text: recall(handKey(game), ""), signal }, (counted) => {
    hand = counted.hand;
    remember(handKey(game), hand.join(" "));
    showHand();
  });

  function showHand() {
    newest();
    rateButton.disabled = hand.length !== game.hand_size;
    fill(
      shown,
      handOf(hand, "Take back", (place) => picker.remove(hand[place])),
      el(
        "p",
        { class: "faint" },
        `${hand.length} of ${game.hand_size} cards. Then give the calls before yours, in order.`,
      ),
    );
    if (!picker.element.isConnected) fill(dock, picker.element, asking);
  }

  /** @param {Event} event */
  async function rate(event) {
    event.preventDefault();
    bids.blur();
    const body = { hand: hand.join(" "), bids: bids.value, rules: game.rules, seed: SEED };
    const question = newest();
    fill(shown, el("p", { role: "status" }, "Playing the hand out…"));
    try {
      showStrength(await ask("strength", { body, signal: question }));
    } catch (error) {
      if (question.aborted) return;
      showHand();
      shown.prepend(
        el("p", { class: "problem", role: "alert" }, sentence(/** @type {Error} */ (error).message)),
      );
    }
  }

  /** @param {any} strength */
  function showStrength(strength) {
    const [headings, ...rows] = /** @type {string[][]} */ (strength.table);
    fill(
      shown,
      strength.hint && hintPanel(strength.hint),
      el("p", {}, strength.advice),
      chanceChart(strength.chances, strength.limit),
      el("div", { class: "figures" }, table(headings, rows)),
      cardsInLine(hand),
    );
    const exchange = () => exchangeDialog(game, hand, strength.recommended, signal);
    fill(
      dock,
      asking,
      el(
        "div",
        { class: "row" },
        button("Change cards", showHand),
        game.has_exchange && button("Bury or pass", exchange),
      ),
    );
  }

  fill(dock, picker.element, asking);
}

/**
 * @param {import("./main.js").Table} game
 * @param {string[]} dealt
 * @param {string | undefined} trump
 * @param {AbortSignal} signal
 */
function exchangeDialog(game, dealt, trump, signal) {
  let held = dealt;
  const cards = el("div", { class: "stack" });
  const bid = numberInput("bid", null, { placeholder: "least" });
  const picker = cardPicker(game, { text: dealt.join(" "), signal }, ({ hand }) => {
    held = hand;
    fill(
      cards,
      handOf(hand, "Take back", (place) => picker.remove(hand[place])),
      el("p", { class: "faint" }, `${hand.length} cards. Add any widow, and any that you were passed.`),
    );
  });
  const suits = Object.keys(SUITS).map((suit) => /** @type {[string, Node]} */ ([suit, suitMark(suit)]));
  const contract = el(
    "div",
    { class: "row" },
    choices("Trump", "trump", suits, trump, (suit) => {
      trump = suit;
    }),
    field("Contract", bid),
  );

  async function rank() {
    if (!trump) throw new Error("choose the trump");
    const body = { hand: held.join(" "), trump, bid: numberIn(bid), rules: game.rules, seed: SEED };
    /** @type {{ step: string, choices: { cards: string, value: { mean: number, error: number | null } }[] }} */
    const ranking = await ask("exchange", { body, signal });
    const rows = ranking.choices.map(({ cards, value }) => [
      cardsInLine(cardsIn(cards)),
      `${value.mean.toFixed(1)} ± ${value.error?.toFixed(1) ?? "?"}`,
    ]);
    const key = el("p", { class: "faint" }, "The value is your side's expected score, less the opponents'.");
    dialog(STEPS[ranking.step], [table(["Best first", "Value"], rows), key]);
  }

  dialog("What to bury or pass", [cards, contract], ["Rank them", rank], picker.element);
}
