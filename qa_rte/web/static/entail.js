// The view that decides one pair and shows the working.

import { heatMap, joinedWords } from "./alignment.js";
import { call } from "./api.js";
import { fact, statement, verdict, withEvidence } from "./decision.js";
import { card, h, number, words } from "./dom.js";
import { clashInLanguage, say, term } from "./language.js";

const FEATURES_SHOWN = 8;

export default {
  name: "entail",
  fields: [
    { name: "text", rows: 5 },
    { name: "hypothesis", rows: 2 },
    { name: "kind", options: ["guess", "question", "statement"] },
  ],

  async ask({ text, hypothesis, kind }, signal) {
    const request = { text, hypothesis, kind: kind === "guess" ? null : kind };
    return { text, ...(await call("api/explain", request, signal)) };
  },

  show(working) {
    const { text, decision, answer_type, completed, clashes, similarity } = working;
    const headline = answer_type ? say(decision.entails ? "textAnswers" : "textAnswersNot") : term(decision.label);
    return [
      verdict(
        decision,
        headline,
        fact(say("evidence"), withEvidence(text, decision)),
        answer_type && statement(completed ? { statement: completed, answer_type } : working),
        answer_type === "yes_no" && decision.answer && fact(say("answer"), words(decision.answer)),
        clashes.map((clash) => fact(say("clash"), h("p.clash", quoted(clashInLanguage(clash))))),
      ),
      working.text_words.length > 0 && [
        h(
          "div.halves",
          card(say("aligned"), say("alignedNote"), joinedWords(working)),
          card(say("matrix"), [say("matrixNote"), " ", number(similarity)], heatMap(working)),
        ),
        card(say("features"), say("featuresNote"), features(working.features)),
        card(say("senses"), null, senses(working)),
      ],
    ];
  },
};

const quoted = (line) => line.split(/(«[^»]*»)/).map((part, index) => (index % 2 ? words(part) : part));

function features(all) {
  const shown = all.filter((feature) => feature.effect).slice(0, FEATURES_SHOWN);
  const largest = Math.abs(shown[0]?.effect);
  return h(
    "ul.features",
    { dir: "ltr", lang: "en" },
    shown.map(({ name, value, effect }) =>
      h(
        `li.${effect > 0 ? "yes" : "no"}`,
        h("span", name.replaceAll("_", " "), " ", h("small", "= ", number(value))),
        h("span.effect", { "--value": Math.abs(effect) / largest }),
        h("b", effect > 0 ? "+" : "−", number(Math.abs(effect))),
      ),
    ),
  );
}

function senses({ hypothesis_words, text_words }) {
  const row = (word) =>
    h(
      "li",
      h("span", words(word.text)),
      h("span.note", words(word.lemma), " · ", term(word.pos)),
      word.sense
        ? h("span.gloss", { dir: "ltr", lang: "en" }, h("code", word.sense), " ", word.gloss)
        : h("span.note", say("noSense")),
    );
  return [
    [h("span.name", say("hypothesis")), h("ul.senses", hypothesis_words.map(row))],
    [h("span.name", say("text")), h("ul.senses", text_words.map(row))],
  ];
}
