// Starts the page, and ties it to the browser's events.

import { App } from "./app.js";
import { drawDialog } from "./dialogs.js";
import { draw } from "./dom.js";
import { screen, title } from "./screen.js";

const DOUBLE_TAP_MS = 400;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));
let isDrawDue = false;
let lastTyped = "";
let lastHeight = 0;
/** @type {{ button: Element | null, at: number }} */
let lastTap = { button: null, at: 0 };

const app = new App(location.hash.slice(1, 101), () => {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    draw(root, screen(app));
    drawDialog(app, dialog);
    document.title = title(app);
    keepTypingInView();
  });
});

/** What a hit would do appears under its field, where the keyboard or the tabs may hide it. */
function keepTypingInView() {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement && field.value && field.closest("main"))) return;
  if (field.value !== lastTyped || field.form?.offsetHeight !== lastHeight) {
    field.form?.scrollIntoView({ block: "nearest" });
    field.scrollIntoView({ block: "nearest" });
  }
  [lastTyped, lastHeight] = [field.value, field.form?.offsetHeight ?? 0];
}

/**
 * A double tap counts once, except on − and +.
 * @param {MouseEvent} event
 */
function ignoreSecondTap(event) {
  const button = /** @type {Element} */ (event.target).closest("button:not([data-repeats])");
  if (button && button === lastTap.button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) {
    event.stopPropagation();
    event.preventDefault();
  }
  lastTap = { button, at: event.timeStamp };
}

document.addEventListener("click", ignoreSecondTap, { capture: true });
document.addEventListener("input", () => (lastTap.button = null));
dialog.addEventListener("cancel", () => app.show(null));
dialog.addEventListener("pointerdown", (event) => {
  const isOutside = event.target === dialog;
  // A stray touch must not throw away what has been typed or rolled.
  if (isOutside && app.dialog?.kind === "menu") dialog.onclick = () => app.show(null);
  else dialog.onclick = null;
});
document.addEventListener("visibilitychange", () => document.hidden || app.connection.wake());
addEventListener("online", () => app.connection.wake());
addEventListener("pageshow", (event) => event.persisted && app.connection.wake());
addEventListener("hashchange", () => location.reload());
app.connection.connect();
