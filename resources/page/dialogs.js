// The one dialog: a form, a menu, or a question about real dice.

import { draw, h } from "./dom.js";
import { dialogForm } from "./form.js";
import { button, formOf, textField } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./app.js").Dialog} Dialog */

/** @type {Dialog | null} */
let onShow = null;

/**
 * @param {App} app
 * @param {HTMLDialogElement} element
 */
export function drawDialog(app, element) {
  const contents = app.dialog && contentsOf(app, app.dialog);
  if (!contents) {
    if (app.dialog && onShow?.kind === "menu") return; // It stays until the form has come.
    element.close();
    draw(element, []);
    return;
  }
  const isNew = app.dialog !== onShow || !element.open;
  onShow = app.dialog;
  if (isNew) draw(element, []);
  const title = h("h2", { id: "dialog-title", tabindex: -1 }, contents.title);
  draw(element, [h("div", { class: "sheet" }, title, contents.body)]);
  if (!isNew) return;
  if (!element.open) element.showModal();
  // The keyboard comes up only where there is nothing else to do.
  const fields = element.querySelectorAll("input, select, textarea");
  const isGrave = element.querySelector(".lethal") !== null;
  const only =
    fields.length === 1 && fields[0] instanceof HTMLInputElement && !isGrave ? fields[0] : null;
  (only ?? element.querySelector("h2"))?.focus();
}

/**
 * @param {App} app
 * @param {Dialog} dialog
 */
function contentsOf(app, dialog) {
  if (dialog.kind === "dice") return { title: dialog.need.purpose, body: diceForm(app, dialog) };
  if (dialog.kind === "form") {
    const { shown } = dialog.form;
    return shown && { title: shown.title, body: dialogForm(app, dialog.form, shown) };
  }
  const items = dialog.commands.map(({ key, label, run }) =>
    button(label, () => app.run(run), { key }),
  );
  const close = button(word(items.length ? "cancel" : "close"), () => app.show(null), {
    class: "quiet",
  });
  const text = dialog.text && h("p", {}, dialog.text);
  return { title: dialog.title, body: h("div", { class: "menu" }, text, items, close) };
}

/**
 * @param {App} app
 * @param {Dialog & { kind: "dice" }} dialog
 */
function diceForm(app, dialog) {
  const { act, need } = dialog;
  const answer = (/** @type {Act} */ more) => {
    if (dialog.isSent) return;
    dialog.isSent = true;
    const done = () => {
      app.dialog = null;
      dialog.done();
    };
    app.send({ ...act, ...more }, done, (refusal) => {
      Object.assign(dialog, { isSent: false, refusal });
      app.redraw();
    });
  };
  const give = (/** @type {unknown} */ roll) => () => answer({ dice: [...(act.dice ?? []), roll] });
  const cancel = button(word("cancel"), () => app.show(null), { class: "quiet" });
  if (need.options.length > 0) {
    const options = need.options.map((label, at) => label && button(label, give([at + 1])));
    const refusal = dialog.refusal && h("p", { class: "forecast grave" }, dialog.refusal);
    return h("div", { class: "menu" }, h("p", {}, dialog.hint), options, refusal, cancel);
  }
  const rest = { type: "typed", faces: need.so_far, roll_the_rest: true };
  const typed = (/** @type {string} */ text) => (dialog.typed = text);
  return formOf(
    () => answer({ typed: dialog.typed }),
    {},
    h("p", {}, dialog.hint),
    h(
      "div",
      { class: "beside" },
      textField(dialog.typed, typed, { "aria-label": word("faces"), enterkeyhint: "go" }),
      h("button", { class: "primary" }, word("ok")),
    ),
    h("p", { class: "forecast grave", role: "status" }, dialog.refusal),
    h(
      "div",
      { class: "buttons" },
      need.so_far.length > 0
        ? button(word("rollTheRest"), give(rest))
        : button(word("rollForMe"), () => answer({ choices: ["roll for me"] })),
      need.takes_verdict && [
        button(word("passed"), give(true)),
        button(word("failed"), give(false)),
      ],
      cancel,
    ),
  );
}
