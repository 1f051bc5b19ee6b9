// The score pad.

import { ask, download, follow, randomId, recall, remember } from "./api.js";
import { suitMark } from "./cards.js";
import { button, dialog, el, field, fill, numberIn, numberInput } from "./dom.js";
import { dealDialog } from "./entry.js";
import { shelfScreen } from "./shelf.js";

/**
 * A deal, or an adjustment, which has no figures.
 * @typedef {{ points: number[], text: string, figures: Record<string, any> | null, bid?: number, trump?: string }} Line
 */
/**
 * @typedef {object} Sheet
 * @property {number} revision
 * @property {object} rules
 * @property {string} game
 * @property {string[]} names
 * @property {string[]} seat_names
 * @property {import("./shelf.js").Column[]} columns
 * @property {Line[]} lines
 * @property {number[]} totals
 * @property {string} standing
 * @property {boolean} is_over
 */

/** @param {string} text */
export const paragraphs = (text) => text.split("\n").map((line) => el("p", {}, line));

/**
 * The totals, and a row for each line with its points and the totals so far.
 * @param {Sheet} sheet
 * @param {(line: Line, title: string, index: number) => unknown} open `index` counts the deals.
 */
export function sheetTable({ columns, lines }, open) {
  const sums = columns.map(() => 0);
  let deals = 0;
  const rows = lines.map((line) => {
    const index = line.figures ? deals++ : -1;
    const title = line.figures ? `Deal ${index + 1}` : "Adjustment";
    const contract = line.bid ? [`: ${line.bid}`, line.trump && suitMark(line.trump)] : [];
    const cells = columns.map(({ seat }, place) => {
      const points = line.points[seat];
      sums[place] += points;
      return el("td", { class: points < 0 && "lost" }, points, el("small", {}, sums[place]));
    });
    const label = line.figures ? [index + 1, ...contract] : "Adjust";
    return el(
      "tr",
      {},
      el(
        "th",
        { scope: "row" },
        button(label, () => open(line, title, index), { title }),
      ),
      cells,
    );
  });
  const headings = columns.map(({ name, total }) =>
    el("th", { scope: "col", title: name }, name, el("b", {}, total)),
  );
  return el(
    "div",
    { class: columns.length > 5 ? "sheet crowded" : "sheet" },
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Deal"), headings)),
      el("tbody", {}, rows),
    ),
  );
}

/**
 * A box for each name. One that is left empty gives its placeholder.
 * @param {string[]} placeholders
 * @param {string[]} names
 */
function nameBoxes(placeholders, names) {
  const boxes = placeholders.map((placeholder, place) =>
    el("input", {
      name: "names",
      value: names[place],
      placeholder,
      "aria-label": placeholder,
      autocomplete: "off",
    }),
  );
  return {
    element: el("div", { class: "pairs" }, boxes),
    names: () => boxes.map((box) => box.value.trim() || box.placeholder),
  };
}

/** @param {import("./main.js").Screen} screen */
export function sheetsScreen(screen) {
  const { table } = screen;
  const count = table.teams.length || table.players;
  const placeholders = Array.from(
    { length: count },
    (_, place) => `${table.teams.length ? "Team" : "Player"} ${place + 1}`,
  );
  const key = `names ${count}`;

  function start() {
    const { element, names } = nameBoxes(placeholders, recall(key, []));
    const request_id = randomId();
    const begin = async () => {
      const { id } = await ask("sheets", { body: { rules: table.rules, names: names(), request_id } });
      remember(key, names());
      location.hash = `score/${id}`;
    };
    const about = `For ${screen.saved?.name ?? table.name} rules. Give the names in the order of the seats.`;
    dialog("New sheet", [el("p", { class: "faint" }, about), element], ["Start", begin]);
  }

  const empty = "No sheets yet. Start one, and the other phones at the table will find it here.";
  return shelfScreen(screen, { path: "sheets", job: "score", noun: "sheet", empty, start });
}

/** @param {import("./main.js").Screen} screen */
export function sheetScreen({ shown, dock, tools, signal, id }) {
  const path = `sheets/${id}`;
  const take = follow(path, { signal }, draw);

  /**
   * The way for one form to change the sheet that it was opened on. However often it is sent, it counts once.
   * If another phone came first, the form says so, and a second try is on the sheet as it is now.
   * @param {Sheet} sheet
   * @param {string} route
   */
  function changer({ revision, lines }, route, method = "POST") {
    const request_id = randomId();
    return async (/** @type {object} */ fields) => {
      try {
        take(await ask(`${path}/${route}`, { method, body: { ...fields, revision, request_id } }));
      } catch (error) {
        if (/** @type {any} */ (error).code !== "conflict") throw error;
        /** @type {Sheet} */
        const now = await ask(path);
        revision = now.revision;
        const totals = now.columns.map(({ name, total }) => `${name} ${total}`).join(", ");
        const written = now.lines.findLast((line, place) => line.text !== lines[place]?.text);
        const news = written ? `It wrote: ${written.text.split("\n")[0]} ` : "";
        const loss = now.lines.length < lines.length ? "It took a line back. " : "";
        throw new Error(
          `another phone has just changed the sheet, to ${totals}. ${loss}${news}Tap again only if your change is still needed.`,
        );
      }
    };
  }

  /** @param {Sheet} sheet */
  function draw(sheet) {
    /** @type {(line: Line, title: string, index: number) => void} */
    const open = (line, title, index) => {
      const { figures } = line;
      const correct = () =>
        dealDialog(
          `Correct deal ${index + 1}`,
          sheet,
          path,
          figures ?? {},
          changer(sheet, `deals/${index}`, "PUT"),
        );
      dialog(title, paragraphs(line.text), figures ? ["Correct", correct] : undefined);
    };
    const last = sheet.lines.at(-1);
    const undo = changer(sheet, "undo");
    fill(
      shown,
      sheetTable(sheet, open),
      el("p", { class: sheet.is_over ? "panel verdict" : "faint", role: "status" }, sheet.standing),
      last && el("div", { class: "panel stack" }, paragraphs(last.text)),
    );
    shown.querySelector("tbody tr:last-child")?.scrollIntoView({ block: "center" });
    fill(
      dock,
      el(
        "div",
        { class: "row" },
        button(
          "Undo",
          () =>
            dialog("Take back the last line?", paragraphs(last?.text ?? ""), ["Take back", () => undo({})]),
          { disabled: !last },
        ),
        button("Adjust", () => adjustDialog(sheet, changer(sheet, "adjustments")), {
          disabled: sheet.is_over,
        }),
        button("Add a deal", () => dealDialog("Add a deal", sheet, path, {}, changer(sheet, "deals")), {
          class: "main",
          disabled: sheet.is_over,
        }),
      ),
    );
    const rename = () => {
      const current = sheet.names.length ? sheet.names : sheet.columns.map(({ name }) => name);
      const { element, names } = nameBoxes(current, current);
      const save = changer(sheet, "names", "PUT");
      dialog("Names", [element], ["Save", () => save({ names: names() })]);
    };
    fill(
      tools,
      button("Names", rename),
      button("Save file", () => download(`${path}/file`, "pinochle-sheet.json")),
    );
  }
}

/**
 * A phone's keypad of digits has no minus, so points are either taken or given.
 * @param {Sheet} sheet
 * @param {(fields: object) => Promise<void>} save
 */
function adjustDialog({ columns }, save) {
  const boxes = columns.map(({ name }) => ({
    name,
    loses: numberInput("points", null, { min: 0 }),
    gains: numberInput("points", null, { min: 0 }),
  }));
  const note = el("input", { name: "note", placeholder: "renege", autocomplete: "off" });
  const points = () => boxes.map(({ loses, gains }) => (numberIn(gains) ?? 0) - (numberIn(loses) ?? 0));
  const rows = boxes.flatMap(({ name, loses, gains }) => [
    field(`${name} loses`, loses),
    field(`${name} gains`, gains),
  ]);
  dialog(
    "Adjust the score",
    [el("div", { class: "pairs" }, rows), field("Why", note)],
    ["Write it down", () => save({ points: points(), note: note.value })],
  );
}
