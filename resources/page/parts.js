// The small things that every screen is made of.

import { h } from "./dom.js";
import { word } from "./words.js";

/** @typedef {import("./app.js").App} App */

const FUDGE_FACES = ["−", "0", "+"];

/** @param {Span[]} all */
export function spans(all) {
  return all.map(({ text, ink, bold, struck }) =>
    h(struck ? "s" : bold ? "b" : "span", { class: ink }, text),
  );
}

/** @param {Span[]} all */
export function textOf(all) {
  return all
    .map((span) => span.text)
    .join("")
    .replace(/\s+/g, " ");
}

/** @param {Die[]} all */
export function dice(all) {
  const faces = all.map(([sides, face, marks]) => {
    const text = sides === 0 ? FUDGE_FACES[face + 1] : String(face);
    const name = [text, ...marks.map((mark) => word(`mark:${mark}`))].join(", ");
    return h("span", { class: `die ${marks.join(" ")}`, role: "img", "aria-label": name }, text);
  });
  return all.length > 0 && h("span", { class: "dice" }, faces);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Record<string, unknown>} props
 */
export function button(label, onclick, props = {}) {
  const repeats = label === "−" || label === "+";
  return h(
    "button",
    { key: label, type: "button", "data-repeats": repeats, onclick, ...props },
    label,
  );
}

/**
 * Commands of one group share a button, which opens a menu.
 * @param {App} app
 * @param {Command[]} commands
 */
export function commandButtons(app, commands) {
  const buttons = commands.map((command) => {
    const { key, label, run, group, primary } = command;
    const alike = commands.filter((each) => group && each.group === group);
    if (!group || alike.length === 1) {
      return button(label, () => app.run(run), { key, class: primary ? "primary" : "" });
    }
    const open = () => app.show({ kind: "menu", title: group, commands: alike });
    return command === alike[0] && button(`${group}…`, open, { "aria-haspopup": "dialog" });
  });
  return commands.length > 0 && h("div", { class: "buttons" }, buttons);
}

/**
 * @param {string} key
 * @param {string} title
 * @param {Span[]} note
 * @param {(import("./dom.js").Maybe | import("./dom.js").Maybe[])[]} contents
 */
export function card(key, title, note, ...contents) {
  const heading = h("header", {}, h("h2", {}, title), h("span", {}, spans(note)));
  return h("section", { key, class: "card", "aria-label": title }, heading, ...contents);
}

/**
 * @param {Tile} tile
 * @param {() => void} onclick
 * @param {boolean} [isChosen]
 */
export function tile({ key, label, value, ink, notes }, onclick, isChosen) {
  const props = { key, type: "button", class: "tile", onclick };
  return h(
    "button",
    { ...props, "aria-pressed": isChosen?.toString() },
    h("span", { class: "label" }, label),
    " ",
    h("span", {}, h("b", { class: ink }, value), " ", h("small", {}, notes[0])),
  );
}

/**
 * A field for text. Dice and names are no words for a phone to correct.
 * @param {string} value
 * @param {(value: string) => void} changed
 * @param {Record<string, unknown>} props
 */
export function textField(value, changed, props, tag = "input") {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) =>
    changed(event.target.value);
  const plain = { autocomplete: "off", autocapitalize: "none", autocorrect: "off" };
  return h(tag, { ...plain, spellcheck: "false", maxlength: 20000, value, oninput, ...props });
}

/**
 * @param {() => void} submit
 * @param {Record<string, unknown>} props
 * @param {(import("./dom.js").Maybe | import("./dom.js").Maybe[])[]} contents
 */
export function formOf(submit, props, ...contents) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { ...props, onsubmit }, ...contents);
}
