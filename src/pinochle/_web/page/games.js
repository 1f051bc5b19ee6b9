// Starting a game, and taking a seat in one.

import { ask, randomId, recall, remember } from "./api.js";
import { choices, dialog, el } from "./dom.js";
import { shelfScreen } from "./shelf.js";

const NAMES = ["Host", "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"];

/** @param {string} id */
export const tokenFor = (id) => recall(`token ${id}`, /** @type {string | undefined} */ (undefined));

/**
 * The token is made and kept here first, so that the seat is not lost with the server's answer.
 * @param {string} id
 * @param {number} seat
 */
export async function takeSeat(id, seat) {
  const token = tokenFor(id) ?? randomId();
  remember(`token ${id}`, token);
  await ask(`games/${id}/seats/${seat}`, { body: { token } });
}

/** @param {import("./main.js").Screen} screen */
export function gamesScreen(screen) {
  const empty = "No games yet. Start one alone, or with friends, who will find it here on their own phones.";
  const start = () => newGameDialog(screen);
  return shelfScreen(screen, { path: "games", job: "play", noun: "game", empty, start, token: tokenFor });
}

/** @param {import("./main.js").Screen} screen */
function newGameDialog({ table, saved }) {
  let skill = recall("skill", "good");
  const seats = NAMES.slice(0, table.players).map((placeholder, seat) => ({
    name: el("input", {
      name: "names",
      value: seat ? "" : recall("name", ""),
      placeholder,
      "aria-label": seat ? `Name in seat ${seat + 1}` : "Your name",
      autocomplete: "off",
    }),
    isFriend: el("input", { type: "checkbox", "aria-label": `A friend sits in seat ${seat + 1}` }),
  }));
  const rows = seats.map(({ name, isFriend }, seat) => {
    const isPartner = table.teams[0]?.includes(seat);
    const who = seat
      ? el("label", { class: "tick narrow" }, isFriend, "Friend")
      : el("span", { class: "tick narrow" }, "You");
    return el(
      "div",
      { class: "row" },
      name,
      seat > 0 && isPartner && el("small", { class: "tick narrow" }, "your partner"),
      who,
    );
  });
  const levels = ["easy", "good", "strong"].map((level) => /** @type {[string, string]} */ ([level, level]));
  const request_id = randomId();

  async function begin() {
    const players = seats.map(({ isFriend }, seat) => (seat === 0 || isFriend.checked ? "person" : skill));
    const typed = seats.map(({ name }) => name.value.trim());
    const names = typed.map(
      (name, seat) => name || (typed.includes(NAMES[seat]) ? `${NAMES[seat]} 2` : NAMES[seat]),
    );
    const { id } = await ask("games", { body: { rules: table.rules, players, names, request_id } });
    await takeSeat(id, 0);
    remember("name", seats[0].name.value);
    remember("skill", skill);
    location.hash = `play/${id}`;
  }

  const about = `For ${saved?.name ?? table.name} rules. The computer plays each seat that is not a friend's.`;
  const level = choices("The computer's play", "skill", levels, skill, (chosen) => {
    skill = chosen;
  });
  dialog("New game", [el("p", { class: "faint" }, about), ...rows, level], ["Deal", begin]);
}
