// Which lines of a worksheet depend on which. Seeing a name too many costs only time.

/** As the engine's lexer reads one. */
const NAME = /[\p{Alpha}_][\p{Alpha}\d_]*/gu;
/** The engine also takes `(a) = 1`, `f(a, b) = 1` and `a := 1`, and spaces that cannot be seen. */
const ASSIGNMENT = /(?:[\s\p{Cf}]*\([^()]*\))?[\s\p{White_Space}\p{Cf})]*:?=(?!=)/uy;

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
 * The variables that differ only in letter case from a name that `source` uses and no line sets.
 * The engine can ask "did you mean" only of variables that it has been sent.
 * @param {string} source
 * @param {Line[]} earlier
 */
function perhapsMeant(source, earlier) {
  const variables = earlier.flatMap((line) => assigned(line.source));
  const known = new Set([...variables, ...assigned(source)]);
  const unknown = mentioned(source).filter((name) => !known.has(name));
  const lowered = new Set(unknown.map((name) => name.toLowerCase()));
  return variables.filter((name) => lowered.has(name.toLowerCase()));
}

/**
 * The earlier lines that set the variables of `source`, directly or not, in order.
 * @template {Line} L
 * @param {string} source
 * @param {L[]} earlier
 */
export function needed(source, earlier) {
  const names = new Set([...mentioned(source), ...perhapsMeant(source, earlier)]);
  // A function may call one that is defined below it, so one pass upward is not enough.
  for (let count = -1; count < names.size;) {
    count = names.size;
    const lines = linked([...names], earlier.toReversed(), assigned, mentioned);
    lines.flatMap((line) => mentioned(line.source)).forEach((name) => names.add(name));
  }
  return linked([...names], earlier.toReversed(), assigned, mentioned).reverse();
}

/**
 * The later lines that use these variables, directly or not, in order.
 * @template {Line} L
 * @param {string[]} names
 * @param {L[]} later
 * @param {L[]} earlier
 */
export function affected(names, later, earlier) {
  // A function looks its names up when it is called, so one that is defined above may use these.
  const all = new Set(names);
  for (let count = -1; count < all.size;) {
    count = all.size;
    const lines = linked([...all], [...earlier, ...later], mentioned, assigned);
    const functions = lines.filter(({ source }) => /\)\s*:?=(?!=)/u.test(source));
    functions.flatMap((line) => assigned(line.source)).forEach((name) => all.add(name));
  }
  return linked([...all], later, mentioned, assigned);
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
