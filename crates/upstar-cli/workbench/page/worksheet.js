// The worksheet. Each result follows from the lines above it, whatever the order of editing.

import { link, record } from "./address.js";
import { Cell } from "./cell.js";
import { button, el, fill, refill } from "./dom.js";
import { referenceView } from "./reference.js";
import * as shelf from "./shelf.js";
import { affected, assigned, needed } from "./variables.js";

/** The server runs five questions at once, and the other pages need their share. */
const MOST_AT_ONCE = 3;
const KEYS = "Enter evaluates, Shift+Enter breaks a line, Tab completes and Escape cancels.";
const NOT_KEPT = "This browser would not store the worksheet. Keep its address instead.";

/**
 * @param {string[]} lines
 * @returns {import("./address.js").Fields}
 */
export function sheetFields(lines) {
  return lines.length ? lines.map((line) => ["line", line]) : [["line", ""]];
}

export class WorksheetPage {
  /** The last is always blank. @type {Cell[]} */
  #cells = [];
  /** The lines as they were last recorded. @type {string[]} */
  #recorded = [];
  /** One for each question that is being answered. @type {Set<Promise<unknown>>} */
  #running = new Set();
  /** The lines that Undo brings back, the latest last. @type {{source: string, index: number}[]} */
  #removed = [];
  /** What the list of other worksheets shows, as text. */
  #listed = "";
  #undo = el("p", { class: "undo", role: "status" });
  #list = el("ol", { class: "cells" });
  #shelf = el("section", { class: "shelf" });

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    const heading = el("h1", {}, "Worksheet");
    const keys = el("p", { class: "faint keys" }, KEYS);
    const sheet = el("div", {}, heading, this.#list, this.#undo, keys);
    const reference = referenceView(catalogue, (source) => this.add(source));
    const aside = el("aside", {}, this.#shelf, reference);
    this.element = el("div", { class: "worksheet columns" }, sheet, aside);
  }

  /** @param {URLSearchParams} fields */
  open(fields) {
    const given = fields.has("line") ? fields.getAll("line") : (shelf.sheets()[0] ?? []);
    const lines = given.map((line) => line.trim()).filter(Boolean);
    const typed = shelf.takeDraft(lines);
    if (!this.#cells.length || !shelf.same(typed, this.#recorded)) {
      this.#removed = [];
      this.#offerUndo();
      this.#cells.forEach((cell) => cell.job.clear());
      this.#cells = [...typed, ""].map((line) => new Cell(this, line));
      this.#list.replaceChildren(...this.#cells.map((cell) => cell.element));
      this.#cells.slice(0, -1).forEach((cell) => this.#run(cell));
    }
    this.#record(typed, shelf.same(lines, typed) || shelf.replace(lines, typed));
    this.#cells.at(-1)?.field.focus({ preventScroll: true });
  }

  /** @param {string} source */
  add(source, index = this.#cells.length - 1) {
    const cell = new Cell(this, source);
    this.#cells[index].element.before(cell.element);
    this.#cells.splice(index, 0, cell);
    this.update(cell);
    this.step(cell, 1);
  }

  /**
   * Takes what has been typed into a cell, and goes on to the next.
   * @param {Cell} cell
   */
  enter(cell) {
    if (!cell.field.value.trim()) return this.remove(cell);
    this.take(cell);
    this.step(cell, 1);
  }

  /**
   * Takes what has been typed into a cell, and leaves the focus alone.
   * @param {Cell} cell
   */
  take(cell) {
    // A cell also loses the focus when it is taken off the page.
    if (!this.#cells.includes(cell)) return;
    const [before, source] = [cell.source, cell.field.value.trim()];
    if (!source) return this.#drop(cell);
    if (cell === this.#cells.at(-1)) {
      this.#cells.push(new Cell(this, ""));
      this.#list.append(this.#cells[this.#cells.length - 1].element);
    }
    cell.setSource(source);
    this.update(cell, before);
  }

  keepDraft() {
    const typed = this.#cells.map(({ field }) => field.value.trim());
    shelf.keepDraft(this.#recorded, typed.filter(Boolean));
  }

  /**
   * Evaluates a cell again, and all that depend on it or on what it was before.
   * @param {Cell} cell
   */
  update(cell, before = "") {
    const later = this.#cells.slice(this.#cells.indexOf(cell) + 1);
    const names = [...assigned(before), ...assigned(cell.source)];
    [cell, ...affected(names, later, this.#before(cell))].forEach((it) => this.#run(it));
    this.#save();
  }

  /** @param {Cell} cell */
  remove(cell) {
    if (cell === this.#cells.at(-1)) return;
    const next = this.#cells[this.#cells.indexOf(cell) + 1];
    this.#drop(cell);
    next.field.focus();
  }

  /** @param {Cell} cell */
  #drop(cell) {
    const index = this.#cells.indexOf(cell);
    this.#cells.splice(index, 1);
    cell.job.clear();
    cell.element.remove();
    this.#removed.push({ source: cell.source, index });
    this.#offerUndo();
    const [later, earlier] = [this.#cells.slice(index), this.#cells.slice(0, index)];
    affected(assigned(cell.source), later, earlier).forEach((it) => this.#run(it));
    this.#save();
  }

  #offerUndo() {
    const last = this.#removed.at(-1);
    if (!last) return fill(this.#undo);
    const undo = () => {
      this.#removed.pop();
      this.add(last.source, Math.min(last.index, this.#cells.length - 1));
      this.#offerUndo();
    };
    fill(this.#undo, "Removed", el("code", {}, last.source), button("Undo", undo));
  }

  /**
   * Cancels this cell's work or, failing that, the latest that is going on above it.
   * @param {Cell} cell
   */
  cancel(cell) {
    const cells = this.#cells.slice(0, this.#cells.indexOf(cell) + 1);
    cells.findLast((it) => it.job.isRunning)?.job.cancel();
  }

  /**
   * @param {Cell} cell
   * @param {number} by
   */
  step(cell, by) {
    this.#cells[this.#cells.indexOf(cell) + by]?.field.focus();
  }

  /** @param {Cell} cell */
  variablesBefore(cell) {
    return [...new Set(this.#before(cell).flatMap(({ source }) => assigned(source)))];
  }

  /** @param {Cell} cell */
  #before(cell) {
    return this.#cells.slice(0, this.#cells.indexOf(cell));
  }

  /** @param {Cell} cell */
  #run(cell) {
    const awaited = needed(cell.source, this.#before(cell)).map((it) => it.definition);
    cell.run(async () => {
      const definitions = await Promise.all(awaited);
      while (this.#running.size >= MOST_AT_ONCE) await Promise.race(this.#running);
      const turn = ended.finally(() => this.#running.delete(turn));
      this.#running.add(turn);
      return definitions;
    });
    const ended = cell.definition;
  }

  #save() {
    const lines = this.#cells.slice(0, -1).map((cell) => cell.source);
    shelf.takeDraft(this.#recorded);
    this.#record(lines, shelf.replace(this.#recorded, lines));
  }

  /**
   * @param {string[]} lines
   * @param {boolean} isKept
   */
  #record(lines, isKept) {
    this.#recorded = lines;
    record("worksheet", sheetFields(lines));
    const others = shelf.besides(lines);
    // A click on a link ends an edit, and would be lost if that made the link anew.
    const listed = JSON.stringify([others, isKept]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const items = others.map((sheet) => {
      const title = `${sheet[0].slice(0, 60)}${sheet.length > 1 ? " …" : ""}`;
      const forget = () => {
        if (confirm(`Delete the worksheet “${title}”?`))
          this.#record(this.#recorded, shelf.replace(sheet, []));
      };
      const open = el("a", { href: link("worksheet", sheetFields(sheet)) }, title);
      return el("li", {}, open, button("×", forget, { "aria-label": `Delete ${title}` }));
    });
    refill(
      this.#shelf,
      !isKept && el("p", { class: "failure", role: "alert" }, NOT_KEPT),
      items.length > 0 && el("h2", {}, "Your other worksheets"),
      items.length > 0 && el("ul", {}, ...items),
      el("a", { href: link("worksheet", sheetFields([])) }, "New worksheet"),
    );
  }
}
