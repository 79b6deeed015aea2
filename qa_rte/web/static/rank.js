// The view that ranks candidates for a question.

import { call } from "./api.js";
import { fact, statement, texts, tone, withEvidence } from "./decision.js";
import { h, meter, number, words } from "./dom.js";
import { say } from "./language.js";

export default {
  name: "rank",
  fields: [{ name: "question" }, { name: "candidates", rows: 9 }, { name: "onePassage", type: "checkbox" }],

  async ask({ question, candidates, onePassage }, signal) {
    const [rewriting, { answers }] = await Promise.all([
      call("api/rewrite", { question, kind: "question" }, signal),
      call("api/rank", { question, candidates: onePassage ? [candidates] : texts(candidates) }, signal),
    ]);
    return { question, rewriting, answers };
  },

  show({ question, rewriting, answers }, { open }) {
    const best = answers[0]?.entails ? answers[0] : null;
    const why = (answer) => () => open("entail", { text: answer.text, hypothesis: question, kind: "question" });
    return [
      h(
        `section.card.verdict.${best ? "yes" : "open"}`,
        best?.answer
          ? fact(say("answer"), h("h3.found", words(best.answer)))
          : h("h3", say(best ? "answered" : "unanswered")),
        statement(rewriting),
      ),
      h("ol.ranking", answers.map((answer) => candidate(answer, why(answer)))),
    ];
  },
};

function candidate(answer, click) {
  return h(
    `li.card.${tone(answer)}`,
    h(
      "div.scoreline",
      number(answer.score),
      meter(answer.score),
      h("span.chip.toned", say(answer.entails ? "answers" : "answersNot")),
      h("button.quiet", { type: "button", click }, say("why")),
    ),
    withEvidence(answer.text, answer),
  );
}
