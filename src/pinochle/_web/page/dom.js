// Building the page. Text only ever goes in as text nodes, so a name can never become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/** @param {(Child | Child[])[]} children */
const nodes = (children) =>
  children
    .flat()
    .flatMap((child) =>
      child === false || child == null ? [] : [child instanceof Node ? child : `${child}`],
    );

/**
 * An element. An attribute that starts with "on" is a listener, and one that is false is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, `${value}`);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replace what an element holds. A keyboard's focus goes to the button that took the old one's place.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const place = [...element.querySelectorAll("button")].findIndex((each) => each.matches(":focus-visible"));
  element.replaceChildren(...nodes(children));
  element.querySelectorAll("button")[place]?.focus();
}

let noticeTimer = 0;

/**
 * Say something for a few seconds, or with `stays` until the next notice.
 * @param {string} text
 */
export function notify(text, stays = false) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.textContent = text;
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = setTimeout(() => fill(notice), 6000);
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Show a failure where the person is looking: in the open form, at its field, or else as a notice.
 * @param {unknown} error
 */
export function report(error) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  const form = [...document.querySelectorAll("dialog[open] form")].at(-1);
  if (!form) return notify(sentence(error.message));
  fill(/** @type {Element} */ (form.querySelector(":scope > .problem")), sentence(error.message));
  const field = "field" in error && form.querySelector(`[name="${CSS.escape(`${error.field}`)}"]`);
  if (field instanceof HTMLElement) {
    field.closest("details")?.setAttribute("open", "");
    field.setAttribute("aria-invalid", "true");
    field.focus();
  }
}

/**
 * A listener that reports its own failure, and takes no second tap until the first is done.
 * @param {() => unknown} work
 */
export function oneAtATime(work) {
  let isBusy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isBusy) return;
    const target = /** @type {Element} */ (event.currentTarget);
    isBusy = true;
    target.classList.add("busy");
    try {
      await work();
    } catch (error) {
      report(error);
    }
    isBusy = false;
    target.classList.remove("busy");
  };
}

/** A quick answer changes what lies under the finger, or what it does, before a double tap has ended. */
export const ignoreSecondTap = () => document.body.animate({ pointerEvents: ["none", "none"] }, 300);

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} work
 * @param {Record<string, unknown>} [attributes]
 */
export const button = (label, work, attributes = {}) =>
  el("button", { type: "button", onclick: oneAtATime(work), ...attributes }, label);

/**
 * @param {Child | Child[]} label
 * @param {...Child} controls
 */
export const field = (label, ...controls) =>
  el("label", { class: "field" }, el("span", {}, label), ...controls);

/**
 * @param {string} name
 * @param {number | null | undefined} value
 * @param {Record<string, unknown>} [attributes]
 */
export const numberInput = (name, value, attributes = {}) =>
  el("input", { name, value, type: "number", inputmode: "numeric", ...attributes });

/** @param {HTMLInputElement} input */
export const numberIn = (input) => (input.value === "" ? null : input.valueAsNumber);

/**
 * A row of radio buttons.
 * @template T
 * @param {string} legend
 * @param {string} name
 * @param {[T, Child | Child[]][]} options
 * @param {T | undefined} chosen
 * @param {(value: T) => void} choose
 */
export const choices = (legend, name, options, chosen, choose) =>
  el(
    "fieldset",
    { class: "choices" },
    el("legend", {}, legend),
    options.map(([value, label]) =>
      el(
        "label",
        {},
        el("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }),
        el("span", {}, label),
      ),
    ),
  );

/**
 * A form over the screen. It closes once `submit` succeeds, and otherwise shows why not.
 * @param {string} title
 * @param {Child[]} content
 * @param {[string, () => unknown]} [submit] The main button's label and work.
 * @param {Node} [keypad] Stays in one place under the content, as that grows.
 */
export function dialog(title, content, submit, keypad) {
  const problem = el("p", { class: "problem", role: "alert" });
  const forgetProblem = () => {
    fill(problem);
    for (const marked of box.querySelectorAll("[aria-invalid]")) marked.removeAttribute("aria-invalid");
  };
  const finish = async () => {
    forgetProblem();
    ignoreSecondTap();
    await submit?.[1]();
    box.close();
  };
  /** @type {HTMLDialogElement} */
  const box = el(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    el(
      "form",
      { onsubmit: oneAtATime(finish), oninput: forgetProblem, novalidate: true },
      el("h2", { tabindex: -1, autofocus: true }, title),
      el("div", { class: "scroll", tabindex: 0 }, content),
      keypad && el("div", { class: "dock" }, keypad),
      problem,
      el(
        "div",
        { class: "row" },
        button(submit ? "Cancel" : "Close", () => box.close()),
        submit && el("button", { class: "main" }, submit[0]),
      ),
    ),
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A table whose rows each start with their heading.
 * @param {Child[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export const table = (headings, rows) =>
  el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...headings.map((each) => el("th", { scope: "col" }, each)))),
    el(
      "tbody",
      {},
      rows.map(([heading, ...cells]) =>
        el("tr", {}, el("th", { scope: "row" }, heading), ...cells.map((cell) => el("td", {}, cell))),
      ),
    ),
  );

/**
 * The two parts of every screen: what is read, and below it, under the thumb, what is tapped.
 * @param {Element} screen
 */
export function panes(screen) {
  const shown = el("section", { class: "scroll", tabindex: 0, "aria-label": "Results" });
  const dock = el("section", { class: "dock", "aria-label": "Controls" });
  fill(screen, shown, dock);
  return { shown, dock };
}
