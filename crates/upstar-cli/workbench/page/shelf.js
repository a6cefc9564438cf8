// The worksheets that were written in this browser, the latest first.
//
// A worksheet is known by its lines, and a change replaces only the one that it was made to.
// So neither a link nor another tab can overwrite one. Two with the same lines stay two.

const KEY = "upstar worksheets 1";
const DRAFT_KEY = "upstar draft 1";

/** @returns {string[][]} */
export function sheets() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    // Storage may be turned off. The address still holds the open worksheet.
    return [];
  }
}

/**
 * @param {string[]} a
 * @param {string[]} b
 */
export function same(a, b) {
  return a.length === b.length && a.every((line, index) => line === b[index]);
}

/**
 * All the worksheets but one with these lines.
 * @param {string[]} lines
 */
export function besides(lines) {
  const all = sheets();
  const own = all.find((sheet) => same(sheet, lines));
  return all.filter((sheet) => sheet !== own);
}

/**
 * Puts `after` in the place of `before`, and says whether it could. An empty one is not kept.
 * @param {string[]} before
 * @param {string[]} after
 */
export function replace(before, after) {
  const others = besides(before);
  try {
    localStorage.setItem(KEY, JSON.stringify(after.length ? [after, ...others] : others));
    return true;
  } catch {
    return false;
  }
}

/**
 * Keeps what has been typed over a worksheet's lines, for a reload of this tab. It is not put in the
 * address, since a browser limits how often that may change.
 * @param {string[]} lines
 * @param {string[]} typed
 */
export function keepDraft(lines, typed) {
  try {
    sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ lines, typed }));
  } catch {
    // The text goes into the address once its line is left.
  }
}

/**
 * These lines, with any typing that was kept over them. It is given only once.
 * @param {string[]} lines
 * @returns {string[]}
 */
export function takeDraft(lines) {
  try {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? "null");
    if (!draft || !same(draft.lines, lines)) return lines;
    sessionStorage.removeItem(DRAFT_KEY);
    return draft.typed;
  } catch {
    return lines;
  }
}
