// The view that checks each claim of a response against its sources.

import { call } from "./api.js";
import { fact, texts, tone, withEvidence } from "./decision.js";
import { h, meter, number, passage, slicer } from "./dom.js";
import { say } from "./language.js";

const VERDICTS = { yes: "claimSupported", no: "claimContradicted", open: "claimUnsupported" };

export default {
  name: "verify",
  fields: [
    { name: "response", rows: 5 },
    { name: "sources", rows: 8 },
  ],

  async ask(values, signal) {
    const request = { response: values.response, sources: texts(values.sources) };
    return { ...request, ...(await call("api/verify", request, signal)) };
  },

  show({ response, sources, supported, claims }) {
    const slice = slicer(response);
    const marked = claims.map((claim, index) => [
      slice(claims[index - 1]?.end ?? 0, claim.start),
      h(`mark.claim.${tone(claim.decision)}`, claim.text),
    ]);
    return [
      h(
        `section.card.verdict.${supported ? "yes" : "no"}`,
        h("h3", say(supported ? "supported" : "unsupported")),
        passage(marked, slice(claims.at(-1)?.end ?? 0)),
      ),
      h("ol.ranking", claims.map((claim) => claimCard(claim, sources))),
    ];
  },
};

function claimCard({ text, decision, source }, sources) {
  return h(
    `li.card.${tone(decision)}`,
    h(
      "div.scoreline",
      number(decision.score),
      meter(decision.score),
      h("span.chip.toned", say(VERDICTS[tone(decision)])),
    ),
    fact(say("claim"), passage(text)),
    source !== null && fact(`${say("source")} ${source + 1}`, withEvidence(sources[source], decision)),
  );
}
