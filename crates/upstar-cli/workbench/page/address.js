// All state is in the address's fragment, `#page?name=value&…`, so a link reproduces it.

/** @typedef {[string, string][]} Fields */

/**
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {(fields: URLSearchParams) => void} open
 * @property {() => void} [close]
 */

export function current() {
  const [page, ...query] = location.hash.slice(1).split("?");
  return { page, fields: new URLSearchParams(query.join("?")) };
}

/**
 * @param {string} page
 * @param {Fields} fields
 */
export function link(page, fields) {
  return fields.length ? `#${page}?${new URLSearchParams(fields)}` : `#${page}`;
}

/**
 * Records the state of a page, in its link at the top and, if it is open, in the address.
 * @param {string} page
 * @param {Fields} fields
 */
export function record(page, fields) {
  document.getElementById(`to-${page}`)?.setAttribute("href", link(page, fields));
  if (current().page === page) history.replaceState(null, "", link(page, fields));
}
