// Pictures of an explanation: the joined words, and the matrix.

import { h, number, words } from "./dom.js";
import { say, term } from "./language.js";

const OPPOSED = ["antonym", "rival"];
const MOST_CELLS = 6000;

/** Two columns of words, a row each, with a curve for every aligned pair. */
export function joinedWords({ hypothesis_words: claimed, text_words: stated, aligned }) {
  const rows = Math.max(claimed.length, stated.length);
  const middle = (list, index) => index + 0.5 + (rows - list.length) / 2;
  const toneOf = (link) => (!link ? "open" : OPPOSED.includes(link.relation) ? "no" : "yes");
  const curves = aligned.map((link) => {
    const [from, to] = [middle(claimed, link.hypothesis), middle(stated, link.text)];
    return h(`path.${toneOf(link)}`, { d: `M0 ${from}C.5 ${from} .5 ${to} 1 ${to}`, "--value": link.strength });
  });
  const column = (list, side) =>
    h(
      "ul",
      list.map((word, index) => {
        const link = aligned.find((one) => one[side] === index);
        const reason = link && side === "hypothesis" && [
          h("small", term(link.relation)),
          h("span.unseen", words(stated[link.text].text)),
        ];
        return h(`li.${toneOf(link)}`, { title: word.text }, words(word.text), reason);
      }),
    );
  return h(
    "div.joined",
    { "--rows": rows },
    [h("span.name", say("hypothesis")), h("span"), h("span.name", say("text"))],
    column(claimed, "hypothesis"),
    h("svg", { viewBox: `0 0 1 ${rows}`, preserveAspectRatio: "none", "aria-hidden": "true" }, curves),
    column(stated, "text"),
  );
}

/** The text's words run down the table, since there are usually more of them. */
export function heatMap({ hypothesis_words: claimed, text_words: stated, matrix, matching }) {
  if (claimed.length * stated.length > MOST_CELLS) return h("p.note", say("matrixTooLarge"));
  const matched = new Set(matching.map(String));
  const cell = (row, column) => {
    const [value, isMatched] = [matrix[row][column], matched.has(String([row, column]))];
    return h(
      `td.${isMatched ? "matched" : ""}.${value > 0.8 ? "deep" : ""}.${value ? "" : "zero"}`,
      { "--value": value },
      number(value),
      isMatched && h("span.unseen", say("matched")),
    );
  };
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": say("matrix") },
    h(
      "table.heat",
      { "--columns": claimed.length },
      h("thead", h("tr", h("td"), claimed.map((word) => h("th", { scope: "col" }, words(word.text))))),
      h(
        "tbody",
        stated.map((word, column) =>
          h("tr", h("th", { scope: "row" }, words(word.text)), claimed.map((_, row) => cell(row, column))),
        ),
      ),
    ),
  );
}
