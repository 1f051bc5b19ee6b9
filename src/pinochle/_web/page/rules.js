// House rules, in a form that is made from the library's schema.

import { ask, download } from "./api.js";
import { button, dialog, el, field, fill, numberIn, numberInput } from "./dom.js";

/**
 * As much of JSON Schema as the options use.
 * @typedef {{ title: string, description?: string, type: string, enum?: string[], minimum?: number, maximum?: number,
 *   items?: Schema, prefixItems?: Schema[], properties?: Record<string, Schema>,
 *   "x-section"?: string, "x-common"?: boolean }} Schema
 */

/** @param {import("./main.js").Screen} screen */
export async function rulesScreen({ shown, dock, signal, table, saved, choose }) {
  /** @type {{ properties: Record<string, Schema> }} */
  const { properties } = await ask("schema", { signal });
  const name = saved?.name ?? table.name;
  const remove = async () => {
    await ask(`rules/${saved?.id}`, { method: "DELETE" });
    choose("");
  };
  fill(
    shown,
    el("h2", {}, name),
    table.words.split("\n\n").map((paragraph) => el("p", {}, paragraph)),
  );
  fill(
    dock,
    el(
      "div",
      { class: "row" },
      saved &&
        button("Delete", () =>
          dialog(`Delete ${name}?`, [el("p", {}, "Sheets and games keep their rules.")], ["Delete", remove]),
        ),
      button("Save file", () => download("rule-file", `${name}.toml`, { body: { rules: table.rules } })),
      button("Change the rules", () => rulesDialog(properties, table, saved, choose), { class: "main" }),
    ),
  );
}

/**
 * @param {Record<string, Schema>} properties
 * @param {import("./main.js").Table} table
 * @param {import("./main.js").Screen["saved"]} saved
 * @param {(id: string) => void} choose
 */
function rulesDialog(properties, table, saved, choose) {
  const options = Object.entries(properties)
    .filter(([key]) => key in table.rules)
    .map(([key, schema]) => ({ key, schema, ...control(key, schema, table.rules[key]) }));
  const draw = (/** @type {typeof options} */ some) =>
    some.map(({ schema, element }) => el("div", {}, element, el("small", {}, schema.description)));
  const rare = options.filter(({ schema }) => !schema["x-common"]);
  const sections = [...new Set(rare.map(({ schema }) => schema["x-section"]))].map((section) =>
    el(
      "details",
      {},
      el("summary", {}, section),
      el("div", { class: "stack" }, draw(rare.filter(({ schema }) => schema["x-section"] === section))),
    ),
  );
  const name = el("input", {
    name: "name",
    value: saved?.name ?? "Our rules",
    required: true,
    maxlength: 40,
    autocomplete: "off",
  });

  async function save() {
    const rules = Object.fromEntries(options.map(({ key, read }) => [key, read()]));
    const body = { name: name.value, rules, replacing: saved?.id ?? null };
    choose((await ask("rules", { body })).id);
  }

  const common = draw(options.filter(({ schema }) => schema["x-common"]));
  dialog(
    `Change ${saved?.name ?? table.name}`,
    [field("Name", name), ...common, ...sections],
    ["Save", save],
  );
}

/**
 * The control for a value of this schema, and how to read it.
 * @param {string} name The option, by which a refusal finds it.
 * @param {Schema} schema
 * @param {any} value
 * @returns {{ element: HTMLElement, read: () => unknown }}
 */
function control(name, schema, value) {
  if (schema.type === "boolean") {
    const box = el("input", { type: "checkbox", name, checked: value });
    return { element: el("label", { class: "tick" }, box, schema.title), read: () => box.checked };
  }
  if (schema.type === "integer") {
    const box = numberInput(name, value, { min: schema.minimum, max: schema.maximum });
    return { element: field(schema.title, box), read: () => numberIn(box) };
  }
  if (schema.enum) {
    const menu = el(
      "select",
      { name },
      schema.enum.map((word) => el("option", { selected: word === value }, word)),
    );
    return { element: field(schema.title, menu), read: () => menu.value };
  }
  if (schema.properties) {
    const parts = Object.entries(schema.properties).map(([key, part]) => ({
      key,
      ...control(name, part, value[key] ?? 0),
    }));
    const boxes = el(
      "div",
      { class: "pairs" },
      parts.map(({ element }) => element),
    );
    return {
      element: el("fieldset", {}, el("legend", {}, el("b", {}, schema.title)), boxes),
      read: () => Object.fromEntries(parts.map(({ key, read }) => [key, read()])),
    };
  }
  // A list is typed with spaces between its numbers, and a list of pairs with a comma after each pair.
  const pair = schema.items?.prefixItems;
  const numbers = (/** @type {string} */ text) =>
    text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((word) => (/^\d+$/.test(word) ? Number(word) : word));
  const text = pair
    ? value.map((/** @type {number[]} */ each) => each.join(" ")).join(", ")
    : [value].flat().join(" ");
  const box = el("input", { name, value: text, autocomplete: "off", autocapitalize: "characters" });
  const title = pair
    ? `${schema.title}, each as “${pair.map((each) => each.title).join(" ")}”`
    : schema.title;
  const read = () =>
    pair
      ? box.value.split(",").map(numbers)
      : schema.type === "array"
        ? numbers(box.value)
        : box.value.trim();
  return { element: field(title, box), read };
}
