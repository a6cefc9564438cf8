// Which lines of a worksheet depend on which. Seeing a name too many costs only time.

/** As the engine's lexer reads one. */
const NAME = /[\p{Alpha}_][\p{Alpha}\d_]*/gu;
/** The engine also takes `(a) = 1`, and spaces that cannot be seen. */
const ASSIGNMENT = /[\s\p{White_Space}\p{Cf})]*=(?!=)/uy;

/** @typedef {{source: string}} Line */

/**
 * @param {string} source
 * @returns {string[]}
 */
export function assigned(source) {
  return [...source.matchAll(NAME)].flatMap(({ 0: name, index }) => {
    ASSIGNMENT.lastIndex = index + name.length;
    return ASSIGNMENT.test(source) ? name : [];
  });
}

/**
 * @param {string} source
 * @returns {string[]}
 */
function mentioned(source) {
  return source.match(NAME) ?? [];
}

/**
 * The earlier lines that set the variables of `source`, directly or not, in order.
 * @template {Line} L
 * @param {string} source
 * @param {L[]} earlier
 */
export function needed(source, earlier) {
  return linked(mentioned(source), earlier.toReversed(), assigned, mentioned).reverse();
}

/**
 * The later lines that use these variables, directly or not, in order.
 * @template {Line} L
 * @param {string[]} names
 * @param {L[]} later
 */
export function affected(names, later) {
  return linked(names, later, mentioned, assigned);
}

/**
 * @template {Line} L
 * @param {string[]} first
 * @param {L[]} lines
 * @param {(source: string) => string[]} takes
 * @param {(source: string) => string[]} gives
 */
function linked(first, lines, takes, gives) {
  const names = new Set(first);
  return lines.filter(({ source }) => {
    const isLinked = takes(source).some((name) => names.has(name));
    if (isLinked) gives(source).forEach((name) => names.add(name));
    return isLinked;
  });
}
