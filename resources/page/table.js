// The table as players see it: the turn order and the log.

import { h } from "./dom.js";
import { card, commandButtons, dice, spans } from "./parts.js";
import { word } from "./words.js";

/** @param {import("./app.js").App} app */
export function tableCards(app) {
  const { table, log = [], seat, help = [] } = app.view;
  const rows = (table?.rows ?? []).map((row) => rowOf(row, row.key === seat?.who));
  const title = word(table?.turn ? "turnOrder" : "atTheTable");
  const lines = log.length ? log.map(logLine) : h("p", { class: "muted" }, word("emptyLog"));
  return [
    card("order", title, [], h("ol", { class: "order" }, rows), commandButtons(app, help)),
    card("log", word("log"), [], lines),
  ];
}

/**
 * @param {SeenRow} row
 * @param {boolean} isOwn
 */
function rowOf({ key, name, side, has_turn, is_dead, wounds, notes }, isOwn) {
  const mark = has_turn && { role: "img", "aria-label": word("hasTurn") };
  const apart = notes.flatMap((note) => [{ text: " · ", ink: "muted" }, note]).slice(1);
  return h(
    "li",
    { key, "aria-current": has_turn && "true" },
    h("span", { key: "mark", class: `side ${side}`, ...mark }),
    h("span", { class: "who" }, h(is_dead ? "s" : "bdi", {}, name), isOwn && ` ${word("you")}`),
    wounds && h("span", { class: "wounds" }, spans([{ ...wounds, bold: wounds.ink !== "plain" }])),
    notes.length > 0 && h("small", {}, spans(apart)),
  );
}

/**
 * A tap unfolds its reasons and its dice.
 * @param {SeenLine} line
 */
export function logLine({ key, spans: words, why, dice: faces = [] }) {
  if (!why && !faces.length) return h("p", { key, class: "entry" }, h("span", {}, spans(words)));
  return h(
    "details",
    { key },
    h("summary", { class: "entry" }, h("span", {}, spans(words))),
    h("p", { class: "muted" }, dice(faces), why),
  );
}
