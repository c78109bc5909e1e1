// The questions that wait for this player, and their own requests that wait for the GM.

import { h } from "./dom.js";
import { button, dice, formOf, spans, textField, tile } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./app.js").App} App */

/**
 * Only the oldest question is open, since its answer may change the next one.
 * @param {App} app
 */
export function waiting(app) {
  const prompts = app.view.prompts ?? [];
  const open = prompts.find(
    (each) => each.asks !== "approval" && !app.answers.get(each.key)?.later,
  );
  const others = prompts.filter((each) => each !== open);
  const shown = others.slice(0, open ? 1 : 2);
  const n = others.length - shown.length;
  return [
    ...shown.map((each) => brief(app, each)),
    n > 0 && h("p", { key: "more", class: "muted" }, word("moreWaiting", { n: String(n) })),
    open && question(app, open),
  ];
}

/**
 * @param {App} app
 * @param {PromptDisplay} prompt
 */
function brief(app, { key, asks, title, waiting: status, commands }) {
  const bringUp = () => {
    for (const [each, answer] of app.answers) answer.later = each !== key;
    app.redraw();
  };
  const isRequest = asks === "approval";
  const buttons = commands.map(({ label, run }) => button(label, () => app.run(run)));
  return h(
    "div",
    { key: `brief:${key}`, class: "brief" },
    h("span", { role: "status" }, isRequest && h("b", { class: "accent" }, `${status}: `), title),
    isRequest ? buttons : button(word("answer"), bringUp, { class: "primary" }),
  );
}

/**
 * @param {App} app
 * @param {PromptDisplay} prompt
 */
function question(app, { key, title, text, options, best, commands }) {
  const answer = app.answers.get(key) ?? {};
  const change = (/** @type {typeof answer} */ values) => {
    Object.assign(answer, values);
    app.redraw();
  };
  const chosen =
    options.find((each) => each.choice === answer.choice) ??
    options.find((each) => each.choice === best);
  const action = chosen?.tile.run ?? commands[0]?.run;
  const confirm = () => {
    if (answer.isSent || !action) return;
    change({ isSent: true });
    app.send({ action, typed: answer.typed ?? "" }, undefined, (refusal) => {
      change({ isSent: false });
      app.refuse(refusal);
    });
  };
  const tiles = options.map((each) =>
    tile(each.tile, () => change({ choice: each.choice }), each === chosen),
  );
  const faces = textField(answer.typed ?? "", (typed) => (answer.typed = typed), {
    "aria-label": word("realDice"),
    placeholder: word("realDice"),
  });
  const later = button(word("later"), () => change({ later: true }), { class: "quiet" });
  const label = chosen?.button ?? commands[0]?.label;
  return formOf(
    confirm,
    { key, class: "card question", role: "group", "aria-label": title },
    h("header", {}, h("h2", { role: "alert" }, title), later),
    h("p", {}, dice(chosen?.dice ?? []), spans(text)),
    chosen ? h("div", { class: "tiles options" }, tiles) : action && faces,
    action && h("button", { class: "primary", disabled: answer.isSent }, label),
  );
}
