// The list of the sheets or the games that the server keeps.

import { ask, fileButton, randomId } from "./api.js";
import { button, dialog, el, fill } from "./dom.js";

/** @typedef {{ name: string, seat: number, total: number }} Column */
/** @typedef {{ id: string, changed: number, game: string, columns: Column[], is_over: boolean, free_seats?: number }} Entry */
/**
 * @typedef {object} Shelf
 * @property {string} path Its place in the API.
 * @property {string} job Its place in the page.
 * @property {string} noun
 * @property {string} empty What to say while there are none.
 * @property {() => unknown} start
 * @property {(id: string) => string | undefined} [token]
 */

/**
 * @param {import("./main.js").Screen} screen
 * @param {Shelf} shelf
 */
export async function shelfScreen({ shown, dock, signal }, { path, job, noun, empty, start, token }) {
  let listed = "";
  const open = (/** @type {string} */ id) => {
    location.hash = `${job}/${id}`;
  };

  /** @param {Entry} entry */
  function item({ id, changed, game, columns, is_over, free_seats }) {
    const totals = columns.map(({ name, total }) => `${name}\u00a0${total}`).join(" · ");
    const when = new Date(1000 * changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const state = is_over ? "over" : free_seats && !token?.(id) ? "a seat is free" : "";
    const remove = async () => {
      await ask(`${path}/${id}`, { method: "DELETE", token: token?.(id) });
      await list();
    };
    return el(
      "li",
      {},
      button(el("span", {}, totals, el("small", {}, [game, when, state].filter(Boolean).join(", "))), () =>
        open(id),
      ),
      button("✕", () => dialog(`Delete this ${noun}?`, [el("p", {}, totals)], ["Delete", remove]), {
        "aria-label": `Delete the ${noun} of ${when}`,
      }),
    );
  }

  async function list() {
    /** @type {Entry[]} */
    const entries = await ask(path, { signal });
    if (JSON.stringify(entries) === listed) return;
    listed = JSON.stringify(entries);
    fill(
      shown,
      entries.length ? el("ul", { class: "list" }, entries.map(item)) : el("p", { class: "faint" }, empty),
    );
  }

  /** @param {File} body */
  const bringIn = async (body) => open((await ask(`${path}/import?request_id=${randomId()}`, { body })).id);
  fill(
    dock,
    el(
      "div",
      { class: "row" },
      fileButton("Open a file", bringIn),
      button(`New ${noun}`, start, { class: "main" }),
    ),
  );
  // What a friend starts on another phone should turn up here by itself.
  const timer = setInterval(() => document.hidden || list().catch(() => {}), 3000);
  signal.addEventListener("abort", () => clearInterval(timer));
  await list();
}
