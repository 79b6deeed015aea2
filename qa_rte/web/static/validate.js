// The view that checks a short answer, or chooses among several.

import { call } from "./api.js";
import { fact, lines, verdict, withEvidence } from "./decision.js";
import { h, words } from "./dom.js";
import { say } from "./language.js";

export default {
  name: "validate",
  fields: [{ name: "question" }, { name: "answer", rows: 3 }, { name: "passage", rows: 6 }],

  async ask({ question, answer, passage }, signal) {
    const options = lines(answer).map((option) => option.trim());
    const request = { question, answer: options.length > 1 ? options : answer.trim(), passage };
    return { options, passage, decision: await call("api/validate", request, signal) };
  },

  show({ options, passage, decision }) {
    const chosen = options.length > 1 ? decision.answer : options[0];
    const option = (text) =>
      text === chosen ? h("li.chosen", { "aria-current": "true" }, words(text)) : h("li", words(text));
    return verdict(
      decision,
      say(decision.entails ? "valid" : options.length > 1 ? "noneValid" : "invalid"),
      fact(say("answer"), h("ul.options", options.map(option))),
      fact(say("evidence"), withEvidence(passage, decision)),
    );
  },
};
