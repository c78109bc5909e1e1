// The whole screen: who and when at the top, one tab's cards, what waits, and the tabs.

import { sheetCard } from "./cards.js";
import { h } from "./dom.js";
import { button, card, commandButtons, dice, spans } from "./parts.js";
import { waiting } from "./prompts.js";
import { logLine, tableCards } from "./table.js";
import { word } from "./words.js";

/** @typedef {import("./app.js").App} App */

const TABLE = "table";
const FAILURES_BEFORE_HELP = 4;
const MOST_NOTICE_LINES = 4;

/** @param {App} app */
export function screen(app) {
  const { sheet, table } = app.view;
  const tabs = sheet ? [...sheet.tabs, { key: TABLE, title: word("table"), cards: [] }] : [];
  const tab = tabs.find((each) => each.key === app.tab) ?? tabs[0];
  const own = tab && tab.key !== TABLE && tab.cards.map((each) => sheetCard(app, each));
  const cards = own || (table ? tableCards(app) : []);
  if (sheet && tab === tabs[0]) {
    // Under the boxes, which must not move when a button comes or goes.
    const remedies = commandButtons(app, sheet.banner.commands);
    if (remedies) cards.splice(1, 0, remedies);
  }
  if (sheet?.recent.length && tab === tabs.at(-2)) {
    cards.push(card("recent", word("ownLog"), [], sheet.recent.map(logLine)));
  }
  const looks = [!app.isLive && "stale", !sheet && "watching"].filter(Boolean).join(" ");
  return [
    header(app),
    trouble(app),
    h(
      "main",
      { key: tab?.key ?? TABLE, class: looks },
      sheet && tab === tabs[0] && banner(app, sheet.banner),
      !sheet && table && h("p", { key: "hint", class: "watch-hint muted" }, word("watching")),
      h("div", { class: "cards" }, cards),
    ),
    h("div", { key: "over", class: "over" }, notice(app)),
    h("div", { key: "dock", class: "dock" }, waiting(app)),
    tab &&
      h(
        "nav",
        { "aria-label": word("tabs") },
        tabs.map((each) => tabButton(app, each, tab)),
      ),
  ];
}

/** @param {App} app */
export function title(app) {
  const { sheet, table } = app.view;
  const turn = app.isLive && app.hasTurn && word("yourTurn");
  return [turn, sheet?.name ?? table?.name, "Woundbox"].filter(Boolean).join(" – ");
}

/** @param {App} app */
function header(app) {
  const { sheet, table, seat } = app.view;
  const { status } = app.connection;
  const isDead = table?.rows.some((row) => row.key === seat?.who && row.is_dead);
  const own = isDead ? word("dead") : app.hasTurn && word("yourTurn");
  const turn = own ? h("b", { class: "own-turn" }, own) : table?.turn;
  const undo = button("↶", () => app.undo(), {
    class: "undo",
    "aria-label": seat?.undo ? word("undoStep", { step: seat.undo.name }) : word("undo"),
    disabled: !seat?.undo,
  });
  return h(
    "header",
    { class: "top" },
    h("h1", {}, h("bdi", {}, sheet?.name ?? table?.name ?? "Woundbox")),
    h("span", { key: "status", class: `pill ${status}`, role: "status" }, word(status)),
    h("p", { class: "when" }, turn, turn && " · ", table?.clock),
    sheet && undo,
  );
}

/** @param {App} app */
function trouble({ connection }) {
  const { status, reason, failures } = connection;
  const text = reason || (failures >= FAILURES_BEFORE_HELP && word("noHost"));
  const again = status === "closed" && button(word("tryAgain"), () => location.reload());
  return status !== "live" && text && h("div", { class: "trouble", role: "alert" }, text, again);
}

/**
 * It is always as high, so that the boxes under it stay where they are.
 * @param {App} app
 * @param {SheetPage["banner"]} content
 */
function banner(app, { title: heading, text, ink, commands }) {
  const onclick = () => app.show({ kind: "menu", title: heading, text, commands });
  const props = { key: "banner", type: "button", class: `banner ${ink}`, onclick };
  const words = h("span", {}, h("b", {}, heading), " ", h("span", { class: "plain" }, text));
  return h("button", { ...props, "aria-haspopup": "dialog" }, words);
}

/**
 * What just happened, with its reasons. A question says that itself.
 * @param {App} app
 */
function notice(app) {
  const { prompts = [], seat } = app.view;
  const isAsked = prompts.some(
    ({ key, asks }) => asks !== "approval" && !app.answers.get(key)?.later,
  );
  const shown = isAsked && !app.notice?.isAlert && !app.notice?.isAnswer ? null : app.notice;
  const lines = (shown?.lines ?? []).slice(-MOST_NOTICE_LINES);
  const told = lines.map((line, at) =>
    h(
      "p",
      {},
      dice(line.dice?.slice(0, 12) ?? []),
      spans(line.spans),
      at === lines.length - 1 && line.why && h("small", {}, line.why),
    ),
  );
  const { travel } = shown ?? {};
  const isRedo = travel === "Redo" && seat?.redo;
  return h(
    "div",
    { key: "notice", class: shown ? "notice" : "notice gone" },
    h("div", { role: "status", "aria-label": word("latest") }, told),
    isRedo && button(word("redo"), () => app.run({ do: "Redo" })),
    shown && button("×", () => app.tell(null), { class: "quiet", "aria-label": word("close") }),
  );
}

/**
 * @param {App} app
 * @param {{ key: string, title: string }} tab
 * @param {{ key: string }} current
 */
function tabButton(app, tab, current) {
  const choose = () => {
    app.tab = tab.key;
    app.redraw();
  };
  return button(tab.title, choose, { class: "bare", "aria-current": tab === current && "page" });
}
