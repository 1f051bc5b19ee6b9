// A game in play.

import { ask, download, follow, randomId } from "./api.js";
import { hintPanel } from "./bid.js";
import { cardsIn, cardsInLine } from "./cards.js";
import { button, dialog, el, fill, ignoreSecondTap, report, table } from "./dom.js";
import { nameAt, tableOf } from "./felt.js";
import { takeSeat, tokenFor } from "./games.js";
import { movesOf } from "./moves.js";
import { paragraphs, sheetTable } from "./sheets.js";

/**
 * The keys of the library's view that the page reads.
 * @typedef {object} View
 * @property {string} phase
 * @property {string} hand
 * @property {string} widow
 * @property {string[]} legal_actions
 * @property {number} dealer
 * @property {number | null} turn
 * @property {number | null} bid
 * @property {number | null} bidder
 * @property {string | null} trump
 * @property {string | null} called
 * @property {boolean} moon
 * @property {number[][]} sides
 * @property {import("./picker.js").MeldScore[]} melds
 * @property {number} leader
 * @property {string[]} trick
 * @property {import("./felt.js").Trick[]} tricks
 * @property {string | null} [turned]
 * @property {number} [stock_size]
 */
/**
 * @typedef {object} Game
 * @property {number} revision
 * @property {number} steps
 * @property {number | null} seat
 * @property {number[]} people
 * @property {number[]} free_seats
 * @property {number[]} ready
 * @property {boolean} is_secret
 * @property {boolean} is_from_file
 * @property {View} view
 * @property {number} cards_due
 * @property {Record<string, string>} offered_melds The words for each action that melds.
 * @property {{ kind: string, seat: number | null, action: string | null, text: string }[]} events
 * @property {import("./sheets.js").Sheet} sheet
 */

/** @type {Record<string, string>} */
const PROMPTS = {
  auction: "Your call",
  trump: "Name trump",
  call: "Call a card",
  meld: "Meld, or draw",
  play: "Your card",
};

/**
 * How long a computer player waits, so that people can follow it. A whole trick stays on view for longer.
 * @param {Game} game
 */
function paceOf({ view, cards_due }) {
  if (cards_due) return 0;
  return view.tricks.length && !view.trick.length ? 1100 : 450;
}

/** @param {import("./main.js").Screen} screen */
export function gameScreen({ shown, dock, tools, signal, id }) {
  const path = `games/${id}`;
  const token = tokenFor(id);
  const take = follow(path, { token, signal }, draw);
  let timer = 0;
  let drawn = "";
  signal.addEventListener("abort", () => clearTimeout(timer));

  /**
   * @param {Game} game
   * @param {string} route
   */
  async function send({ steps }, route, fields = {}) {
    if (route !== "advance") ignoreSecondTap();
    const body = { ...fields, steps, request_id: randomId() };
    take(await ask(`${path}/${route}`, { token, signal, body }));
  }

  /** @param {Game} game */
  function draw(game) {
    fill(shown, tableOf(game));
    const { turn } = game.view;
    // A friend's arrival must not clear the cards that this person has begun to choose.
    const moment = `${game.steps} ${turn === game.seat ? "" : game.revision}`;
    if (moment !== drawn) drawDock(game);
    drawn = moment;
    fill(
      tools,
      button("Score", () => scoreDialog(game)),
      game.seat !== null && moreButtons(game),
    );
    if (turn === null) shown.scrollTop = 0;
    clearTimeout(timer);
    if (game.seat !== null && turn !== null && !game.people.includes(turn)) {
      const advance = () =>
        send(game, "advance", { moves: game.cards_due || 1 }).catch((error) => {
          report(error);
          if (!signal.aborted) timer = setTimeout(advance, 5000);
        });
      timer = setTimeout(advance, paceOf(game));
    }
  }

  /**
   * @param {Game} game
   * @param {{ text: string, reason: string, actions: string[] }} [hint]
   */
  function drawDock(game, hint) {
    const { view, seat } = game;
    if (seat === null) return fill(dock, seatButtons(game));
    if (view.turn === null) return fill(dock, endButtons(game));
    const isMine = view.turn === seat;
    const isAway = game.free_seats.includes(view.turn);
    const waiting = `Waiting for ${nameAt(game, view.turn)}${isAway ? " to open Play on their phone, and sit down" : "…"}`;
    const askHint = async () => {
      const moment = drawn;
      const answer = await ask(`${path}/hint`, { method: "POST", token, signal });
      if (moment === drawn) drawDock(game, answer);
    };
    // Two quick taps on two cards are one move.
    let isSending = false;
    const act = async (/** @type {string} */ action) => {
      if (isSending) return;
      isSending = true;
      await send(game, "actions", { action }).finally(() => {
        isSending = false;
      });
    };
    const words = isMine ? (PROMPTS[view.phase] ?? "Choose your cards") : waiting;
    const prompt = el(
      "div",
      { class: "row middle" },
      el("p", { class: isMine ? "prompt" : "faint", role: "status" }, words),
      button("Hint", askHint, { class: "narrow", disabled: !isMine }),
    );
    fill(dock, hint ? hintPanel(hint) : prompt, movesOf(game, act, hint?.actions ?? []));
  }

  /** @param {Game} game */
  function seatButtons(game) {
    const sit = (/** @type {number} */ seat) => async () => {
      await takeSeat(id, seat);
      dispatchEvent(new Event("hashchange"));
    };
    const offers = game.free_seats.map((seat) =>
      button(`Sit as ${nameAt(game, seat)}`, sit(seat), { class: "main" }),
    );
    return offers.length
      ? offers
      : el("p", { class: "faint" }, "Every seat is taken, so you are looking on.");
  }

  /** @param {Game} game */
  function endButtons(game) {
    const unready = game.people.filter((seat) => !game.ready.includes(seat));
    const isReady = !unready.includes(game.seat ?? -1);
    const review = async () => reviewDialog(await ask(`${path}/review`, { method: "POST", token, signal }));
    const next = button("Next deal", () => send(game, "ready"), { class: "main", disabled: isReady });
    return [
      isReady &&
        el(
          "p",
          { class: "faint" },
          `Waiting for ${unready.map((seat) => nameAt(game, seat)).join(", ")} to read the score…`,
        ),
      el("div", { class: "row" }, button("Review my play", review), !game.sheet.is_over && next),
    ];
  }

  /** @param {Game} game */
  const moreButtons = (game) => [
    game.people.length === 1 && button("Undo", () => send(game, "undo")),
    !game.is_secret && button("Save file", () => download(`${path}/file`, "pinochle-game.json", { token })),
  ];
}

/** @param {Game} game */
const scoreDialog = ({ sheet }) =>
  dialog("Score", [
    sheetTable(sheet, (line, title) => dialog(title, paragraphs(line.text))),
    el("p", { class: "faint" }, sheet.standing),
  ]);

/** @param {{ action: string, best: string, best_cards: string, loss: { mean: number }, is_mistake: boolean, trick: number | null }[]} notes */
function reviewDialog(notes) {
  const shown = (/** @type {string} */ action, cards = "") => {
    const [verb, object] = action.split(" ");
    return ["play", "bury", "give"].includes(verb)
      ? [verb !== "play" && `${verb} `, cardsInLine(cardsIn(cards || object))]
      : action;
  };
  const mistakes = notes
    .filter((note) => note.is_mistake)
    .sort((one, other) => other.loss.mean - one.loss.mean);
  const rows = mistakes.map(({ action, best, best_cards, loss, trick }) => [
    trick ? `Trick ${trick}` : "Before play",
    shown(action),
    shown(best, best_cards),
    loss.mean.toFixed(1),
  ]);
  const count = `Of your ${notes.length} decisions, ${mistakes.length || "none"} clearly cost points, judged by what you could see at the time.`;
  dialog("Review", [
    el("p", {}, count),
    rows.length > 0 && el("div", { class: "figures" }, table(["When", "You chose", "Better", "Cost"], rows)),
  ]);
}
