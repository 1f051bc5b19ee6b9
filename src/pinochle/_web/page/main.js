// Chooses the screen by the address, and keeps the choice of rules.

import { ask, recall, remember } from "./api.js";
import { bidScreen } from "./bid.js";
import { el, fill, panes, report } from "./dom.js";
import { gameScreen } from "./game.js";
import { gamesScreen } from "./games.js";
import { meldScreen } from "./meld.js";
import { rulesScreen } from "./rules.js";
import { sheetScreen, sheetsScreen } from "./sheets.js";

/**
 * What the server says of a rule set, so that the page needs to know no rule.
 * @typedef {object} Table
 * @property {string} name
 * @property {Record<string, any>} rules
 * @property {string[][]} deck The cards of each suit, once each.
 * @property {number} copies
 * @property {number} players
 * @property {number} hand_size
 * @property {number[][]} teams
 * @property {boolean} has_bidding
 * @property {boolean} has_exchange Whether any cards are buried or passed.
 * @property {string} words
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} shown
 * @property {HTMLElement} dock
 * @property {HTMLElement} tools The header's corner.
 * @property {AbortSignal} signal Ends when another screen is opened.
 * @property {string} id The sheet's or the game's.
 * @property {Table} table The chosen rules.
 * @property {{ id: string, name: string } | undefined} saved If they are house rules, their entry.
 * @property {(key: string) => void} choose Takes a preset's name, or the id of house rules.
 */

/** @type {Record<string, [title: string, open: (screen: Screen) => unknown, openOne?: (screen: Screen) => unknown]>} */
const JOBS = {
  meld: ["Count meld", meldScreen],
  bid: ["How high?", bidScreen],
  score: ["Score pad", sheetsScreen, sheetScreen],
  play: ["Play", gamesScreen, gameScreen],
  rules: ["House rules", rulesScreen],
};

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
let leaving = new AbortController();

/** @param {string} key */
function choose(key) {
  remember("rules", key);
  route();
}

async function openScreen() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [asked, id = ""] = location.hash.slice(1).split("/");
  const job = Object.hasOwn(JOBS, asked) ? asked : "meld";
  const [title, open, openOne] = JOBS[job];
  fill(part("title"), title);
  document.title = `${title} · Pinochle`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${job}` ? "page" : null;
  }
  for (const box of document.querySelectorAll("dialog")) box.close();
  const parts = { ...panes(part("screen")), tools: part("tools") };

  /** @type {{ presets: string[], saved: { id: string, name: string, rules: object }[] }} */
  const { presets, saved: houses } = await ask("rules", { signal });
  const key = recall("rules", "");
  const saved = houses.find((each) => each.id === key);
  const preset = presets.includes(key) ? key : presets[0];
  const table = await ask("table", { body: { rules: saved?.rules ?? preset }, signal });
  const menu = el(
    "select",
    { "aria-label": "Rules", onchange: () => choose(menu.value) },
    presets.map((name) => el("option", { selected: !saved && name === preset }, name)),
    houses.map((each) => el("option", { value: each.id, selected: each === saved }, each.name)),
  );
  // A sheet or a game keeps the rules that it began with.
  fill(parts.tools, !(id && openOne) && menu);
  await (id && openOne ? openOne : open)({
    ...parts,
    signal,
    id: encodeURIComponent(id),
    table,
    saved,
    choose,
  });
}

const route = () => openScreen().catch(report);

// The link's secret is in a cookie by now, and need not stay on view.
history.replaceState(null, "", location.pathname + location.hash);
addEventListener("hashchange", route);
route();
