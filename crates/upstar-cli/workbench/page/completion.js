// Completes names as they are typed, and describes the function that the caret is in.

import { el, fill, prose } from "./dom.js";

const MOST_OFFERED = 8;
const LAST_NAME = /(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*$/u;
/** Closed texts and comments, in which brackets mean nothing. */
const TEXTS = /"[^"]*"|'[^']*'|\/\/.*\n/g;

/** @typedef {{text: string, detail: string}} Offer */

let count = 0;

export class Completion {
  #list = el("ul", { class: "offers", role: "listbox", id: `offers-${count++}`, hidden: true });
  #hint = el("p", { class: "hint" });
  element = el("div", { class: "completion" }, this.#hint, this.#list);
  /** @type {Offer[]} */
  #offers = [];
  /** Enter takes an offer only if an arrow key has chosen it. */
  #chosen = -1;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {Entry[]} functions
   * @param {() => string[]} variables
   */
  constructor(field, functions, variables) {
    this.field = field;
    this.functions = functions;
    this.variables = variables;
    this.#list.ariaLabel = "Completions";
    field.ariaAutoComplete = "list";
    field.setAttribute("aria-controls", this.#list.id);
    field.addEventListener("input", () => this.#update());
    field.addEventListener("blur", () => this.close());
    field.addEventListener("click", () => this.close());
  }

  /**
   * Acts on a key, and says whether it did.
   * @param {KeyboardEvent} event
   */
  handle({ key, shiftKey }) {
    const { length } = this.#offers;
    if (!length || shiftKey) return false;
    if (key === "ArrowDown") this.#show(this.#offers, (this.#chosen + 1) % length);
    else if (key === "ArrowUp")
      this.#show(this.#offers, (this.#chosen > 0 ? this.#chosen : length) - 1);
    else if (key === "Tab") this.#take(this.#offers[Math.max(this.#chosen, 0)]);
    else if (key === "Enter" && this.#chosen >= 0) this.#take(this.#offers[this.#chosen]);
    else {
      this.#show([]);
      return key === "Escape";
    }
    return true;
  }

  close() {
    this.#show([]);
    fill(this.#hint);
  }

  #before() {
    return this.field.value.slice(0, this.field.selectionStart).replace(TEXTS, " ");
  }

  #update() {
    const before = this.#before();
    const word = /["']|\/\//.test(before) ? undefined : LAST_NAME.exec(before)?.[0];
    // These are downs, and no start of a name.
    this.#show(word && !/^v+\d*$/.test(word) ? this.#find(word, before) : []);
    const name = enclosingCall(before)?.toLowerCase();
    const entry = this.functions.find((it) => it.name === name);
    fill(
      this.#hint,
      ...(entry ? [el("b", {}, entry.signature), " ", ...prose(entry.summary)] : []),
    );
  }

  /**
   * @param {string} word
   * @param {string} before
   */
  #find(word, before) {
    const isHelp = /^\s*(help\b|\?)./i.test(before);
    const words = before.trim() === word ? ["solve ", "help "] : [];
    const offers = [
      ...(isHelp ? [] : this.variables()).map((text) => ({ text, detail: "variable" })),
      ...this.functions.map((it) => ({ text: isHelp ? it.name : `${it.name}(`, detail: it.topic })),
      ...words.map((text) => ({ text, detail: "command" })),
    ];
    const start = word.toLowerCase();
    const found = offers.filter(({ text }) => text.toLowerCase().startsWith(start));
    return found.some(({ text }) => text === word) ? [] : found.slice(0, MOST_OFFERED);
  }

  /** @param {Offer[]} offers */
  #show(offers, chosen = -1) {
    [this.#offers, this.#chosen, this.#list.hidden] = [offers, chosen, !offers.length];
    const items = offers.map((offer, index) => {
      /** @param {Event} event */
      const mousedown = (event) => {
        event.preventDefault();
        this.#take(offer);
      };
      const id = `${this.#list.id}-${index}`;
      const attributes = { id, role: "option", "aria-selected": `${index === chosen}`, mousedown };
      return el("li", attributes, el("code", {}, offer.text), el("small", {}, offer.detail));
    });
    fill(this.#list, ...items);
    this.field.setAttribute("aria-activedescendant", items[chosen]?.id ?? "");
  }

  /** @param {Offer} offer */
  #take({ text }) {
    const end = this.field.selectionStart;
    const length = LAST_NAME.exec(this.#before())?.[0].length ?? 0;
    this.field.setRangeText(text, end - length, end, "end");
    this.field.dispatchEvent(new Event("input"));
  }
}

/**
 * The name before the innermost bracket that is still open.
 * @param {string} before
 */
function enclosingCall(before) {
  const open = [];
  for (const { 0: bracket, index } of before.matchAll(/[()]/g)) {
    if (bracket === "(") open.push(index);
    else open.pop();
  }
  return open.length ? LAST_NAME.exec(before.slice(0, open.at(-1)).trimEnd())?.[0] : undefined;
}
