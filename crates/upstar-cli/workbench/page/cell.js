// A line of a worksheet, with its result.

import { Completion } from "./completion.js";
import { button, el, fill, VERBATIM } from "./dom.js";
import { Job } from "./job.js";
import { entryView, notationView } from "./reference.js";
import { pictureView, resultView } from "./results.js";
import { assigned } from "./variables.js";

/** @typedef {import("./worksheet.js").WorksheetPage} Sheet */

export class Cell {
  /** The text that the result belongs to. The field may hold a later one. */
  source = "";
  /** What this line did to its variables, once it has ended. @type {Promise<Definition>} */
  definition = Promise.resolve({ set: "" });
  job = new Job("Computing");
  #output = el("div", { class: "output", "aria-live": "polite" });

  /**
   * @param {Sheet} sheet
   * @param {string} source
   */
  constructor(sheet, source) {
    this.sheet = sheet;
    this.field = el("textarea", {
      "aria-label": "Expression",
      placeholder: "{2|0} + ^*",
      enterkeyhint: "go",
      ...VERBATIM,
      keydown: (event) => this.#press(event),
      input: () => {
        this.#fit();
        sheet.keepDraft();
      },
      // A field stays the active element when it is the window that loses the focus.
      blur: () => document.activeElement !== this.field && this.isEdited && sheet.take(this),
    });
    const variables = () => sheet.variablesBefore(this);
    this.completion = new Completion(this.field, sheet.catalogue.functions, variables);
    const remove = button("×", () => sheet.remove(this), { "aria-label": "Remove this line" });
    this.element = el(
      "li",
      { class: "cell" },
      el("div", { class: "input" }, this.field, remove),
      this.completion.element,
      this.#output,
      this.job.element,
    );
    this.setSource(source);
  }

  get isEdited() {
    return this.field.value.trim() !== this.source;
  }

  /** @param {string} source */
  setSource(source) {
    this.source = this.field.value = source;
    this.#fit();
  }

  /**
   * Evaluates the line, once the statements that it needs are there.
   * @param {() => Promise<Definition[]>} ready
   */
  run(ready) {
    let set = "";
    fill(this.#output);
    const { source } = this;
    const answered = this.job.runWhenReady(
      async () => ({ line: { source, definitions: await ready() } }),
      (finding) => {
        set = finding.definition ?? set;
        this.#show(finding);
      },
      () => this.sheet.update(this),
    );
    this.definition = answered.then((isWhole) => (isWhole ? { set } : { unset: assigned(source) }));
  }

  /** @param {Finding} finding */
  #show({ picture, result, solution, fact, help }) {
    const { catalogue } = this.sheet;
    if (picture) this.#output.append(pictureView(picture));
    if (solution) this.#output.append(el("p", { class: "solution" }, solution));
    if (fact) this.#showResult(fact[1], el("span", { class: "faint" }, `${fact[0]} `));
    if (result) this.#showResult(result);
    if (help !== undefined) {
      const entry = catalogue.functions.find(({ name }) => name === help);
      const names = catalogue.functions.map(({ name }) => name).join(", ");
      if (entry)
        fill(
          this.#output,
          entryView(entry, (source) => this.sheet.add(source)),
        );
      else fill(this.#output, notationView(catalogue), el("p", { class: "faint" }, names));
    }
  }

  /**
   * @param {Shown} result
   * @param {HTMLElement} [label]
   */
  #showResult(result, label) {
    const text = "value" in result && result.value.text;
    const copy = text && button("Copy", () => void navigator.clipboard.writeText(text));
    const view = el("div", {}, label, resultView(result));
    this.#output.append(el("div", { class: "result" }, view, copy));
  }

  #fit() {
    this.field.rows = this.field.value.split("\n").length;
    this.element.classList.toggle("stale", this.isEdited);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing) return;
    if (this.completion.handle(event) || this.#act(event)) event.preventDefault();
  }

  /**
   * Says whether the key meant something to the worksheet.
   * @param {KeyboardEvent} event
   */
  #act({ key, shiftKey, repeat }) {
    const { value, selectionStart, selectionEnd } = this.field;
    if (shiftKey) return false;
    if (key === "Enter") this.sheet.enter(this);
    else if (key === "Escape") this.sheet.cancel(this);
    else if (key === "Backspace" && !value && !repeat) this.sheet.remove(this);
    else if (key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) {
      this.sheet.step(this, -1);
    } else if (key === "ArrowDown" && !value.slice(selectionEnd).includes("\n")) {
      this.sheet.step(this, 1);
    } else return false;
    return true;
  }
}
