// The worksheets that were written in this browser, the latest first.
//
// A worksheet is known by its lines, and a change replaces only the one that it was made to.
// So neither a link nor another tab can overwrite one.

const KEY = "upstar worksheets 1";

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
 * Puts `after` in the place of `before`, and says whether it could. An empty one is not kept.
 * @param {string[]} before
 * @param {string[]} after
 */
export function replace(before, after) {
  const others = sheets().filter((sheet) => !same(sheet, before) && !same(sheet, after));
  try {
    localStorage.setItem(KEY, JSON.stringify(after.length ? [after, ...others] : others));
    return true;
  } catch {
    return false;
  }
}
