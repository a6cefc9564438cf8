// Shows the page that the address names.

import { follow } from "./address.js";
import { BoardPage } from "./board.js";
import { HeapsPage } from "./heaps.js";
import { StartPage } from "./start.js";
import { WorksheetPage } from "./worksheet.js";

/** @type {Catalogue} */
const catalogue = await (await fetch("page/catalogue.json")).json();
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const start = new StartPage();

/** @type {Map<string, import("./address.js").Page>} */
const pages = new Map(
  Object.entries({
    start,
    worksheet: new WorksheetPage(catalogue),
    board: new BoardPage(catalogue),
    heaps: new HeapsPage(catalogue),
  }),
);

/** @type {import("./address.js").Page | undefined} */
let shown;

function show() {
  const address = follow();
  const name = pages.has(address.page) ? address.page : "start";
  const page = pages.get(name) ?? start;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.id === `to-${name}` ? "page" : null;
    if (link.ariaCurrent)
      document.title = page === start ? "upstar" : `${link.textContent} · upstar`;
  }
  if (page !== shown) {
    shown?.close?.();
    main.replaceChildren(page.element);
    scrollTo(0, 0);
    if (shown) main.focus({ preventScroll: true });
  }
  shown = page;
  page.open(address.fields);
}

addEventListener("hashchange", show);
show();
