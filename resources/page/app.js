// What the page is showing, and what happens when something is tapped. It knows no rules.

import { Connection } from "./connection.js";
import { word } from "./words.js";

const OPENS_A_FORM = ["OpenPanel", "Ask", "EditRecord"];
const NOTICE_MS = 15000;

/**
 * @typedef {object} Form A form as it is being filled in.
 * @property {Intent} intent
 * @property {Record<string, string>} values
 * @property {Shown} [shown]
 * @property {number} [asked] The number of the `Look` that has not been answered.
 * @property {boolean} [isStale] Whether it has changed since then.
 * @property {boolean} [isSent]
 * @property {string} [refusal]
 */
/** @typedef {{ act: Act, need: Need, hint: string, typed: string, done: () => void }} DiceWanted */
/**
 * @typedef {{ kind: "form", form: Form }
 *   | { kind: "menu", title: string, text?: string, commands: Command[] }
 *   | { kind: "dice", refusal?: string, isSent?: boolean } & DiceWanted} Dialog
 */
/** @typedef {{ lines: SeenLine[], travel?: "Undo" | "Redo", isAlert?: boolean, isAnswer?: boolean }} Notice */

export class App {
  /**
   * @param {string} token
   * @param {() => void} redraw
   */
  constructor(token, redraw) {
    this.redraw = redraw;
    this.connection = new Connection(token, this.viewChanged.bind(this), this.take.bind(this));
    this.tab = "";
    /** @type {Dialog | null} */
    this.dialog = null;
    /** @type {Notice | null} */
    this.notice = null;
    this.noticeTimer = 0;
    /** @type {Map<string, Form>} The forms that stand on cards. */
    this.cardForms = new Map();
    /** @type {Map<string, { choice?: number, typed?: string, later?: boolean, isSent?: boolean }>} */
    this.answers = new Map();
    /** @type {Set<string> | null} The keys of the character's log lines so far. */
    this.knownLines = null;
    /** @type {Set<string>} The long tracks that are shown whole. */
    this.unfolded = new Set();
    /** @type {SeenLine | undefined} */
    this.newestLine = undefined;
    this.hadTurn = false;
    this.looks = 0;
  }

  get view() {
    return this.connection.view;
  }

  get isLive() {
    return this.connection.status === "live";
  }

  get hasTurn() {
    return !!this.view.table?.rows.some((row) => row.has_turn && row.key === this.view.seat?.who);
  }

  /** @param {Intent} intent */
  run(intent) {
    if (!OPENS_A_FORM.includes(intent.do)) {
      this.show(null);
      this.send({ action: intent });
    } else if (this.refuseUnlessLive()) {
      const form = { intent, values: {} };
      this.look(form);
      this.show({ kind: "form", form });
    }
  }

  /** At once while the step is on show. Later, its name comes first. */
  undo() {
    const run = { do: "Undo" };
    const title = this.view.seat?.undo?.name ?? "";
    if (this.notice?.travel === "Undo") this.run(run);
    else this.show({ kind: "menu", title, commands: [{ key: "", label: word("undo"), run }] });
  }

  /** @param {Dialog | null} dialog */
  show(dialog) {
    this.dialog = dialog;
    this.redraw();
  }

  /**
   * @param {Act} act
   * @param {() => void} done Called once it has applied, or waits for the GM.
   * @param {(reason: string) => void} ended Called at its first answer, with any refusal.
   */
  send(act, done = () => {}, ended = (reason) => this.refuse(reason)) {
    if (!this.isLive) return ended(word("notLive"));
    this.connection.request(act, ({ reply, hint }) => {
      ended(reply.type === "Refused" ? reply.reason : "");
      if (reply.type === "NeedsDice") {
        const again = { ...act, dice: reply.dice, typed: "", choices: [] };
        const typed = reply.need.so_far.map((face) => `${face} `).join("");
        this.dialog = { kind: "dice", act: again, need: reply.need, hint, typed, done };
      } else if (reply.type === "NeedsChoice") {
        this.refuse(reply.title);
      } else if (reply.type !== "Refused") {
        done();
        this.report(act, reply);
      }
      this.redraw();
    });
  }

  /**
   * @param {Act} act
   * @param {Reply} reply
   */
  report(act, reply) {
    const travel = act.action?.do;
    if (reply.type === "Deferred") {
      this.tell(null); // The request is on show until the GM has answered it.
    } else if (reply.type === "Done" && (travel === "Undo" || travel === "Redo")) {
      const text = `${word(travel === "Undo" ? "undone" : "redone")}: ${reply.name}`;
      this.tell({ lines: [plainLine(text)], travel: travel === "Undo" ? "Redo" : "Undo" });
    } else if (reply.type === "Done" && reply.name && travel !== "Edit") {
      const lines = reply.events.map(eventLine);
      // It stays beside the next question, unless that is only the rest of it.
      const isAnswer = reply.events.some((event) => event.outcome);
      this.tell({
        lines: lines.length ? lines : [plainLine(reply.name)],
        travel: "Undo",
        isAnswer,
      });
    }
  }

  /** @param {string} reason */
  refuse(reason) {
    if (!reason) return;
    const spans = [
      { text: `${word("notDone")} `, ink: "serious", bold: true },
      { text: reason, ink: "plain" },
    ];
    this.tell({ lines: [{ key: "", spans }], isAlert: true });
  }

  refuseUnlessLive() {
    if (!this.isLive) this.refuse(word("notLive"));
    return this.isLive;
  }

  /** @param {Notice | null} notice */
  tell(notice) {
    this.notice = notice;
    clearTimeout(this.noticeTimer);
    if (notice) this.noticeTimer = setTimeout(() => this.tell(null), NOTICE_MS);
    this.redraw();
  }

  /** @param {Card} card */
  formOn(card) {
    let form = this.cardForms.get(card.key);
    if (!form && card.form) {
      this.cardForms.set(card.key, (form = { intent: card.form, values: {} }));
      this.look(form);
    }
    return form;
  }

  /**
   * Ask what the form holds now. One question is out at a time, however fast the typing.
   * @param {Form} form
   */
  look(form) {
    form.isStale = !!form.asked;
    if (form.asked || !this.isLive) return;
    form.asked = ++this.looks;
    this.connection.send("Look", { n: form.asked, form: form.intent, values: form.values });
  }

  /** @param {Shown} shown */
  take(shown) {
    const form = this.openForms().find((each) => each.asked === shown.n);
    if (!form) return;
    [form.asked, form.shown] = [0, shown];
    // What is shown is what is sent, even if the first choice becomes another meanwhile.
    for (const input of form.isStale ? [] : shown.inputs) {
      if (input.kind === "choice") form.values[input.key] ??= input.value;
    }
    if (form.isStale) this.look(form);
    this.redraw();
  }

  /** @param {Form} form */
  submit(form) {
    if (form.isSent) return;
    form.isSent = true;
    const done = () => {
      form.values = {};
      if (this.dialog?.kind === "form" && this.dialog.form === form) this.dialog = null;
      if (this.openForms().includes(form)) this.look(form);
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    };
    this.send({ form: form.intent, values: { ...form.values } }, done, (refusal) => {
      Object.assign(form, { isSent: false, refusal });
      this.redraw();
    });
  }

  openForms() {
    const inDialog = this.dialog?.kind === "form" ? [this.dialog.form] : [];
    return [...inDialog, ...this.cardForms.values()];
  }

  viewChanged() {
    if (this.connection.status === "closed") {
      this.dialog = this.notice = null;
      this.answers.clear();
      this.cardForms.clear();
    }
    for (const form of this.openForms()) {
      if (!this.isLive) form.asked = 0;
      else if (!form.shown || Object.values(form.values).some(Boolean)) this.look(form);
    }
    if (this.isLive) {
      this.tellNews();
      this.noticeQuestions();
    }
    this.redraw();
  }

  /** What others have done to the character, also while the phone slept; and their turn. */
  tellNews() {
    const recent = this.view.sheet?.recent ?? [];
    const known = this.knownLines;
    const old = recent.findIndex((line) => !known || known.has(line.key));
    const lines = recent.slice(0, old < 0 ? recent.length : old).reverse();
    const gone = this.newestLine;
    if (gone && !lines.length && !recent.some((line) => line.key === gone.key)) {
      lines.push(plainLine(word("undoneByGm")), gone); // The answer to their own Undo replaces this.
    }
    this.newestLine = recent.at(0);
    this.knownLines = new Set([...(known ?? []), ...recent.map((line) => line.key)]);
    if (this.hasTurn && !this.hadTurn) {
      lines.push({ key: "turn", spans: [{ text: word("yourTurn"), ink: "accent", bold: true }] });
      buzz();
    }
    if (!this.hasTurn && this.notice?.lines.some((line) => line.key === "turn")) this.tell(null);
    this.hadTurn = this.hasTurn;
    if (lines.length) this.tell({ lines });
  }

  noticeQuestions() {
    const prompts = this.view.prompts ?? [];
    if (prompts.some((each) => each.asks !== "approval" && !this.answers.has(each.key))) buzz();
    this.answers = new Map(prompts.map(({ key }) => [key, this.answers.get(key) ?? {}]));
  }
}

/** Browsers allow it only once the page has been touched. */
function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
}

/** @param {string} text */
function plainLine(text) {
  return { key: "", spans: [{ text, ink: "plain" }] };
}

/**
 * @param {GameEvent} event
 * @param {number} at
 */
function eventLine({ text, outcome, tone, why, dice }, at) {
  const spans = [
    { text: outcome ? `${text}: ` : text, ink: "plain" },
    { text: outcome, ink: tone, bold: true },
  ];
  return { key: String(at), spans, why, dice };
}
