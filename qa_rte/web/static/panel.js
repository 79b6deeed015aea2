// One view's form and results. A view gives its `fields`, how to `ask` the server, and how to `show` the reply.

import { h } from "./dom.js";
import EXAMPLES from "./examples.js";
import { say } from "./language.js";

const FAILURES = { 401: "failedKey", 413: "failedInput", 422: "failedInput", 429: "failedBusy" };

export class Panel {
  #view;
  #page;
  #form;
  #results = h("div.results", { "aria-live": "polite" });
  #running;
  #draw;

  /** `page` has `open(name, values)` and `askForKey()`. */
  constructor(view, page) {
    [this.#view, this.#page] = [view, page];
    const examples = Object.entries(EXAMPLES[view.name]);
    const example = ([name, values]) =>
      h("button.quiet", { type: "button", "data-say": name, click: () => this.fill(values).run() });
    this.#form = h(
      "form.card",
      { submit: (event) => this.#submit(event), keydown: submitOnControlEnter },
      h("h2", { "data-say": `${view.name}Title` }),
      view.fields.map(field),
      h("button.primary", { "data-say": `${view.name}Action`, "aria-keyshortcuts": "Control+Enter" }),
      h("div.examples", h("span.name", { "data-say": "examples" }), examples.map(example)),
    );
    const attributes = { id: `${view.name}-view`, role: "tabpanel", "aria-labelledby": `${view.name}-tab` };
    this.element = h("section.view", attributes, this.#form, this.#results);
    this.fill(examples[0][1]);
  }

  get hasRun() {
    return Boolean(this.#running);
  }

  fill(values) {
    this.#form.reset();
    for (const [name, value] of Object.entries(values)) {
      this.#form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
    }
    return this;
  }

  /** A new request drops the one before it, so that a slow reply never replaces a newer one. */
  async run(values = Object.fromEntries(new FormData(this.#form))) {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    this.#results.ariaBusy = "true";
    for (const control of this.#form.elements) control.ariaInvalid = null;
    try {
      const reply = await this.#view.ask(values, signal);
      this.#draw = () => this.#view.show(reply, { open: this.#page.open, ask: (other) => this.run(other) });
    } catch (error) {
      if (signal.aborted) return;
      this.#fail(error);
    }
    this.redraw();
    this.#results.ariaBusy = "false";
  }

  redraw() {
    const focused = document.activeElement.id;
    this.#results.replaceChildren(...[this.#draw?.()].flat(Infinity).filter(Boolean));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  #fail({ status, field, message }) {
    const control = field && this.#form.elements[field.split("[")[0]];
    if (control) control.ariaInvalid = "true";
    if (status === 401) this.#page.askForKey();
    this.#draw = () =>
      h(
        "section.card.verdict.no",
        { role: "alert" },
        h("h3", say(FAILURES[status] ?? "failedServer")),
        h("p.note", h("bdi", { lang: "en" }, message)),
      );
  }

  async #submit(event) {
    event.preventDefault();
    await this.run();
    // On a phone the results lie below the form.
    if (this.#results.offsetTop > this.#form.offsetTop) this.#results.scrollIntoView();
  }
}

function field({ name, rows, type, options }) {
  const label = h("span", { "data-say": `${name}Field` });
  if (type === "checkbox") return h("label.check", h("input", { name, type }), label);
  if (options) {
    const choices = options.map((value) => h("option", { value, "data-say": `${value}Option` }));
    return h("label.check", label, h("select", { name }, choices));
  }
  // Spell checking is off, since some browsers send the text away for it.
  const attributes = { name, rows, lang: "ar", dir: "rtl", required: "", spellcheck: "false", autocomplete: "off" };
  return h("label", label, h(rows ? "textarea.arabic" : "input.arabic", attributes));
}

function submitOnControlEnter(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }
}
