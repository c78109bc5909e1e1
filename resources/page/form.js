// A form that the host describes: its fields, its odds, and what submitting it would do.

import { h } from "./dom.js";
import { button, formOf, spans, textField } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./app.js").Form} Form */

/**
 * On a card, the first field and the button share a line.
 * @param {App} app
 * @param {Form} form
 */
export function cardForm(app, form) {
  const [first, ...others] = form.shown?.inputs ?? [];
  if (!first) return h("div", { class: "awaited" });
  const field = textField(form.values[first.key] ?? "", (value) => enter(app, form, first, value), {
    "aria-label": first.label,
    placeholder: first.label,
    enterkeyhint: "go",
  });
  const example =
    !form.values[first.key] && first.example && word("suchAs", { example: first.example });
  // In a dialog, what a killing hit would do is in sight beside its button.
  const submit = () =>
    form.shown?.is_lethal ? app.show({ kind: "form", form }) : app.submit(form);
  return formOf(
    submit,
    {},
    h("div", { class: "beside" }, field, submitButton(form)),
    example && !form.refusal && h("small", {}, example),
    others.map((input) => fieldOf(app, form, input)),
    outlook(form),
  );
}

/**
 * @param {App} app
 * @param {Form} form
 * @param {Shown} shown
 */
export function dialogForm(app, form, shown) {
  const cancel = button(word("cancel"), () => app.show(null));
  return formOf(
    () => app.submit(form),
    {},
    h(
      "div",
      { class: "fields" },
      shown.inputs.map((input) => fieldOf(app, form, input)),
    ),
    outlook(form),
    h("div", { class: "beside actions" }, cancel, shown.inputs.length > 0 && submitButton(form)),
  );
}

/** @param {Form} form */
function submitButton({ shown, isSent }) {
  const looks = shown?.is_lethal ? "primary lethal" : "primary";
  return h("button", { key: "submit", class: looks, disabled: isSent }, shown?.button);
}

/**
 * @param {App} app
 * @param {Form} form
 * @param {Input} input
 * @param {string} value
 */
function enter(app, form, input, value) {
  form.values[input.key] = value;
  form.refusal = "";
  app.tell(null); // It could lie over what this would do.
  app.look(form);
  app.redraw();
}

/**
 * @param {App} app
 * @param {Form} form
 * @param {Input} input
 */
function fieldOf(app, form, input) {
  const { key, label, kind } = input;
  const value = form.values[key] ?? input.value;
  const set = (/** @type {string} */ text) => enter(app, form, input, text);
  if (kind === "switch") {
    const state = { role: "switch", "aria-checked": String(value === "on"), class: "title bare" };
    const words = h("span", {}, label, input.example && h("small", {}, `\n${input.example}`));
    return h(
      "button",
      { key, type: "button", onclick: () => set(value ? "" : "on"), ...state },
      words,
    );
  }
  if (kind === "number") return numberField(input, value, set);
  const options = (input.choices ?? []).map(([each, text]) =>
    h("option", { key: each, value: each }, text),
  );
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ event) => set(event.target.value);
  const tag = kind === "long text" ? "textarea" : "input";
  return h(
    "label",
    { key, class: "field" },
    h("span", {}, label),
    kind === "choice"
      ? h("select", { value, onchange, "aria-label": label }, options)
      : textField(value, set, { placeholder: input.example }, tag),
  );
}

/**
 * With buttons, since a phone's keypad of numbers has no minus.
 * @param {Input} input
 * @param {string} value
 * @param {(text: string) => void} set
 */
function numberField({ key, label, limits: [least, most] = [0, 0] }, value, set) {
  const step = (/** @type {number} */ by) => () =>
    set(String(Math.max(least, Math.min(most, (parseInt(value) || 0) + by))));
  return h(
    "div",
    { key, class: "number" },
    h("span", {}, label),
    button("−", step(-1), { "aria-label": word("less", { field: label }) }),
    textField(value, set, { "aria-label": label, inputmode: least < 0 ? "text" : "numeric" }),
    button("+", step(1), { "aria-label": word("more", { field: label }) }),
  );
}

/** @param {Form} form */
function outlook({ shown, refusal }) {
  const forecast = refusal ? [{ text: refusal, ink: "grave" }] : (shown?.forecast ?? []);
  const words = h("p", { class: "forecast", role: "status" }, spans(forecast));
  return [...(shown?.bars ?? []).map(([label, shares]) => oddsBar(label, shares)), words];
}

/**
 * @param {string} label
 * @param {ShownShare[]} all
 */
function oddsBar(label, all) {
  const shares = all.filter((each) => each.share > 0);
  const parts = shares.map(({ ink, share }) => h("span", { class: ink, "--share": share }));
  const legend = shares.map(({ name, percent, ink }) =>
    h("b", { class: ink }, `${name} ${percent}`),
  );
  return h(
    "div",
    { key: `odds:${label}`, class: "odds" },
    h("div", { class: "legend" }, label && h("span", { class: "muted" }, label), legend),
    h("div", { class: "bar" }, parts),
  );
}
