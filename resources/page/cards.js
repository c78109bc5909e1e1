// A character's cards: boxes, tiles and lines, drawn from the same data as on the desktop.

import { h } from "./dom.js";
import { cardForm } from "./form.js";
import { button, card, commandButtons, spans, textOf, tile } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./app.js").App} App */

const LETTERS_BESIDE = 7;
const BOXES_IN_A_ROW = 5;
const UNMARKED = ["empty", "last", "spent"];
/** @type {Record<string, string>} */
const MARKS = {
  slash: "M8 16 16 8",
  cross: "M8.5 8.5l7 7m0-7-7 7",
  plus: "M12 7v10M7 12h10",
  last: "M9.5 17v-2.3a4.7 4.7 0 1 1 5 0V17zM10.2 11v.2m3.6-.2v.2",
};
/** @type {Record<string, string>} */
const POINTS = { "●": "pip", "○": "spent" };

/**
 * @param {App} app
 * @param {Card} shown
 */
export function sheetCard(app, shown) {
  const { key, title, note = [], headline, tracks = [], tiles = [], lines = [] } = shown;
  const form = app.formOn(shown);
  const tileOf = (/** @type {Tile} */ each) => tile(each, () => each.run && app.run(each.run));
  return card(
    key,
    title,
    note,
    headline && headlineOf(app, headline),
    tracks.map((track, at) => trackOf(app, track, at === 0)),
    form && cardForm(app, form),
    tiles.length > 0 && h("div", { class: "tiles" }, tiles.map(tileOf)),
    lines.map((line) => lineOf(app, line)),
    commandButtons(app, shown.commands ?? []),
  );
}

/**
 * @param {App} app
 * @param {Headline} headline
 */
function headlineOf(app, { value, title, why, thresholds }) {
  const explain = () => app.show({ kind: "menu", title: title[0].text, text: why, commands: [] });
  const unbroken = (/** @type {string} */ text) => text.replaceAll(" ", "\u00a0");
  const end = title.findIndex((span) => span.text.startsWith("\n"));
  const details =
    end < 0 ? [] : title.slice(end).map((s) => ({ ...s, text: `${s.text.trim()}\n` }));
  const oneLine = (/** @type {Span[]} */ all) =>
    spans(
      all.map((s) => ({ ...s, text: (s.bold ? unbroken(s.text) : s.text).replace("\n", " · ") })),
    );
  return h(
    "button",
    { type: "button", class: "headline bare", "aria-haspopup": "dialog", onclick: explain },
    h("span", { class: "value" }, String(value).replace("-", "−")),
    " ",
    h(
      "span",
      {},
      h("span", {}, spans(end < 0 ? title : title.slice(0, end))),
      " ",
      h("small", {}, spans(details), oneLine(thresholds)),
    ),
  );
}

/**
 * @param {App} app
 * @param {PageTrack} track
 * @param {boolean} isFirst Any later track that is long shows only its next few boxes, until asked.
 */
function trackOf(app, track, isFirst) {
  const { key, label, note, boxes, marked, length } = track;
  const { full } = track;
  const count = word("count", { n: full === null ? marked : full - marked, most: full ?? length });
  /** @param {number} at */
  const numberAt = (at) => (full === null ? at + 1 : full - at);
  const drawn = boxes.map((box, at) => boxOf(app, box, track.is_numbered ? numberAt(at) : 0));
  const few = BOXES_IN_A_ROW * Math.ceil((marked + 3) / BOXES_IN_A_ROW) - 1;
  if (!isFirst && track.is_numbered && few + 1 < length && !app.unfolded.has(key)) {
    const unfold = () => {
      app.unfolded.add(key);
      app.redraw();
    };
    drawn.splice(few, length, button("…", unfold, { "aria-label": word("allOf", { label }) }));
  }
  const isLong = track.is_numbered || label.length > LETTERS_BESIDE;
  return h(
    "div",
    { key, class: isLong ? "track long" : "track", role: "group", "aria-label": label },
    h("div", { class: "name" }, h("b", {}, label), " ", h("small", {}, note)),
    h("div", { class: "boxes" }, track.is_bar ? barOf(app, track, count) : drawn),
  );
}

/**
 * @param {App} app
 * @param {PageTrack} track
 * @param {string} count
 */
function barOf(app, { label, boxes, marked, length }, count) {
  const step = (
    /** @type {string} */ sign,
    /** @type {string} */ name,
    /** @type {number} */ at,
  ) => {
    const run = boxes.find((box) => box.key === String(at))?.run;
    const props = { "aria-label": word(name, { field: label }), disabled: !run };
    return button(sign, () => run && app.run(run), props);
  };
  const meter = h("span", { class: "meter", "--share": marked / length }, count);
  return [step("−", "less", marked - 1), meter, step("+", "more", marked)];
}

/**
 * @param {App} app
 * @param {Box} box
 * @param {number} number Shown in an empty box; 0 for none.
 */
function boxOf(app, { key, name, shape, ink, run, caption, caption_run, ...box }, number) {
  const looks = [shape, ink, box.is_round && "round", box.after_line && "after-line"];
  const path = h("path", { d: MARKS[shape] });
  const mark = MARKS[shape] && h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  const props = {
    key,
    type: "button",
    class: ["box", ...looks.filter(Boolean)].join(" "),
    "aria-label": [name, textOf(caption)].filter(Boolean).join(", "),
    "aria-pressed": String(!UNMARKED.includes(shape)),
    onclick: () => run && (shape === "last" ? askFirst(app, name, run) : app.run(run)),
  };
  const describe = caption_run && { type: "button", onclick: () => app.run(caption_run) };
  const words = { key: `${key}:caption`, class: "caption bare", ...describe };
  return h(
    "span",
    { key, class: "slot" },
    h("button", props, mark || (shape === "empty" && number > 0 && String(number))),
    caption.length > 0 && h(describe ? "button" : "span", words, spans(caption)),
  );
}

/**
 * A thumb is less exact than a pointer.
 * @param {App} app
 * @param {string} title
 * @param {Intent} run
 */
function askFirst(app, title, run) {
  const commands = [{ key: "mark", label: word("markIt"), run }];
  app.show({ kind: "menu", title, text: word("kills"), commands });
}

/**
 * @param {App} app
 * @param {Line} line
 */
function lineOf(app, line) {
  const { key, run, note, chips = [], body = [] } = line;
  const name = textOf(line.spans.slice(0, 1));
  const named = (/** @type {string} */ label) => `${label}, ${name}`;
  const chipOf = (/** @type {Command} */ chip, /** @type {number} */ at) => {
    const point = POINTS[chip.short ?? ""];
    const looks = point ? `box accent ${point}` : chip.is_dim ? "dim" : "";
    const props = { key: at, class: looks, "aria-label": named(chip.label) };
    return button(point ? "" : chip.short || chip.label, () => app.run(chip.run), props);
  };
  const label = line.button === "×" ? word("takeOff") : line.button;
  const own = run && label && button(label, () => app.run(run), { "aria-label": named(label) });
  return h(
    "div",
    { key, class: "line" },
    titleOf(app, line, name),
    h(
      "div",
      { class: "chips" },
      note && h("span", { class: "note" }, note),
      chips.map(chipOf),
      own,
    ),
    body.length > 0 && h("p", {}, spans(body)),
  );
}

/**
 * A line's words tick it, open its menu or run it, whichever it has first.
 * @param {App} app
 * @param {Line} line
 * @param {string} name
 */
function titleOf(app, { run, menu, checked, button: ownButton, spans: words }, name) {
  const text = h("span", {}, spans(words));
  const props = { type: "button", class: "title bare" };
  if (run && typeof checked === "boolean") {
    const state = { role: "switch", "aria-checked": String(checked) };
    return h("button", { ...props, ...state, onclick: () => app.run(run) }, text);
  }
  if (menu.length > 0) {
    const isListed = menu.some((each) => JSON.stringify(each.run) === JSON.stringify(run));
    const first = run && !ownButton && !isListed ? [{ key: "", label: word("change"), run }] : [];
    const onclick = () => app.show({ kind: "menu", title: name, commands: [...first, ...menu] });
    return h("button", { ...props, "aria-haspopup": "dialog", onclick }, text);
  }
  if (run && !ownButton) return h("button", { ...props, onclick: () => app.run(run) }, text);
  return h("div", { class: "title" }, text);
}
