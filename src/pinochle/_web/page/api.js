// Talking to the server, and what this phone remembers.

import { button, el, notify, report } from "./dom.js";

/** @typedef {{ body?: unknown, method?: string, token?: string, signal?: AbortSignal }} Options */

const TRIES = 8;

/** The server's answer to a request that it would not carry out. */
export class Refusal extends Error {
  /** @param {{ message: string, code: string, field: string | null }} fields */
  constructor({ message, code, field }) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A random word: a seat's token, or the id by which the server knows a request that it has had before. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

let isCutOff = false;

/**
 * Send a request, and again if the network fails: a few times, or with a signal until that ends.
 * Every request is safe to repeat.
 * @param {string} path
 * @param {Options} options
 */
async function send(path, { body, method, token, signal }) {
  const isFile = body instanceof Blob;
  const request = {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
      ...(token && { "Seat-Token": token }),
    },
    body: isFile ? body : JSON.stringify(body),
  };
  for (let tries = 1; signal || tries <= TRIES; tries++) {
    try {
      // A connection that died while the phone slept never fails by itself.
      const limit = AbortSignal.timeout(30_000);
      const response = await fetch(`api/${path}`, {
        ...request,
        signal: signal ? AbortSignal.any([signal, limit]) : limit,
      });
      const text = await response.text();
      if (isCutOff) notify("");
      isCutOff = false;
      if (response.status >= 500) throw new Refusal({ message: text, code: "failed", field: null });
      if (!response.ok) throw new Refusal(JSON.parse(text));
      return text;
    } catch (error) {
      if (error instanceof Refusal || signal?.aborted) throw error;
      isCutOff = true;
      notify("The server is out of reach. Trying again…", true);
      await pause(Math.min(250 * 2 ** tries, 2000));
    }
  }
  throw new Error("the server is out of reach: try again");
}

/**
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export const ask = async (path, options = {}) => JSON.parse(await send(path, options));

/**
 * Show a sheet or a game now, and again whenever any phone changes it, until `signal` ends that.
 * Returns the function that takes a state, for the answers to this phone's own changes.
 * @template {{ revision: number }} State
 * @param {string} path
 * @param {{ token?: string, signal: AbortSignal }} options
 * @param {(state: State) => void} show
 */
export function follow(path, { token, signal }, show) {
  let seen = 0;
  let waiting = new AbortController();
  const take = (/** @type {State} */ state) => {
    if (state.revision <= seen || signal.aborted) return;
    seen = state.revision;
    show(state);
  };
  const askAfresh = () => waiting.abort();
  document.addEventListener("visibilitychange", askAfresh, { signal });
  addEventListener("online", askAfresh, { signal });
  signal.addEventListener("abort", askAfresh);
  (async () => {
    while (!signal.aborted) {
      waiting = new AbortController();
      try {
        take(await ask(`${path}?seen=${seen}`, { token, signal: waiting.signal }));
      } catch (error) {
        if (waiting.signal.aborted) continue;
        location.hash = location.hash.split("/")[0];
        return report(error);
      }
    }
  })();
  return take;
}

/** Makes signals, each of which ends the one before. A question's answer then never overtakes a later one's. */
export function latestOnly(/** @type {AbortSignal} */ leaving) {
  let current = new AbortController();
  leaving.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    return current.signal;
  };
}

/**
 * @param {string} path
 * @param {string} name The file's name on this phone.
 * @param {Options} [options]
 */
export async function download(path, name, options = {}) {
  const href = URL.createObjectURL(new Blob([await send(path, options)]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} take
 */
export const fileButton = (label, take) =>
  button(label, () => {
    const input = el("input", {
      type: "file",
      onchange: () => input.files?.[0] && take(input.files[0]).catch(report),
    });
    input.click();
  });

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export const recall = (key, otherwise) => JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;

/**
 * @param {string} key
 * @param {unknown} value
 */
export const remember = (key, value) => localStorage.setItem(key, JSON.stringify(value));
