// The parts that every view of a decision shares.

import { h, number, passage, slicer, words } from "./dom.js";
import { say, term } from "./language.js";

const CONTEXT = 220;
const SLOT = /<([ء-ي]+)>/;

export function tone({ entails, label }) {
  return entails ? "yes" : label === "contradiction" ? "no" : "open";
}

export function gauge(score) {
  return h("div.gauge", { "--value": score }, number(score));
}

/** A decision's headline, with the probability of each label. */
export function verdict(decision, headline, ...children) {
  const shares = Object.entries(decision.probabilities);
  const toneOf = (label, place) => tone({ entails: place === 0, label });
  return h(
    `section.card.verdict.${tone(decision)}`,
    h(
      "div.headline",
      gauge(decision.score),
      h(
        "div",
        h("h3", headline),
        h("div.shares", shares.map(([label, p], i) => h(`span.${toneOf(label, i)}`, { "--value": p }))),
        h("ul.legend", shares.map(([label, p], i) => h(`li.${toneOf(label, i)}`, term(label), " ", number(p)))),
      ),
    ),
    children,
  );
}

export const fact = (name, ...content) => h("div.fact", h("span.name", name), h("div", content));

/** A question's statement, with its slot and the type of answer that fills it. */
export function statement({ statement, answer_type }) {
  const parts = statement.split(SLOT).map((part, index) => (index % 2 ? h("span.slot", part) : part));
  const asked = answer_type && term(answer_type);
  const isShown = !asked || statement.includes(`<${asked}>`);
  return [fact(say("statement"), words(parts)), !isShown && fact(say("asksFor"), asked)];
}

/** A text with its evidence marked, and the answer inside that. What lies far from it is left out. */
export function withEvidence(text, { evidence, answer }) {
  const slice = slicer(text);
  if (!evidence) return passage(slice(0, CONTEXT));
  const at = answer ? indexOfAnswer(evidence.text, answer) : -1;
  const inside =
    at < 0
      ? evidence.text
      : [evidence.text.slice(0, at), h("mark.answer", answer), evidence.text.slice(at + answer.length)];
  let [before, after] = [slice(0, evidence.start), slice(evidence.end)];
  if (!before.trim() && !after.trim()) return passage(inside);
  if (before.length > CONTEXT) before = before.slice(-CONTEXT).replace(/^\S*/, "…");
  if (after.length > CONTEXT) after = after.slice(0, CONTEXT).replace(/\S*$/, "…");
  return passage(h("span.context", before), h("mark.evidence", inside), h("span.context", after));
}

/** A whole-word occurrence is preferred, and is required of نعم and لا, which need not be in the text. */
function indexOfAnswer(text, answer) {
  const escaped = answer.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const whole = text.search(new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "u"));
  return whole >= 0 || ["نعم", "لا"].includes(answer) ? whole : text.indexOf(answer);
}

export const lines = (text) => text.split("\n").filter((line) => line.trim());

/** Texts that are pasted one a line, or that blank lines set apart, so that wrapped lines stay together. */
export function texts(text) {
  const blocks = text.split(/\n\s*\n/).filter((block) => block.trim());
  return blocks.length > 1 ? blocks : lines(text);
}
