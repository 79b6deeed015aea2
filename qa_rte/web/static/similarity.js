// The view that sets every similarity measure side by side.

import { call } from "./api.js";
import { fact, gauge } from "./decision.js";
import { h, meter, number, words } from "./dom.js";
import { describeMeasure, say } from "./language.js";

// These have a path or a matching to show.
const FIRST_SHOWN = { word: "wup", sentence: "hungarian" };

export default {
  name: "similarity",
  fields: [
    { name: "a", rows: 2 },
    { name: "b", rows: 2 },
  ],

  async ask({ a, b, measure }, signal) {
    const [{ level, similarities }, { measures }] = await Promise.all([
      call("api/similarity", { a, b }, signal),
      call("api/measures", null, signal),
    ]);
    // A measure's own level goes first; Wikipedia's word measures also apply to longer titles.
    const known = (name) => measures.filter((one) => one.name === name);
    const about = (name) => known(name).find((one) => one.level === level) ?? known(name)[0];
    measure ??= FIRST_SHOWN[level];
    const { working } = await call("api/similarity", { a, b, measure, level: about(measure).level }, signal);
    const missing = measures.filter((one) => one.level === level && !one.available);
    return { a, b, measure, similarities, working, about, missing };
  },

  show({ a, b, measure, similarities, working, about, missing }, { ask }) {
    const row = ([name, score]) =>
      h(
        "li",
        h(
          "button",
          {
            type: "button",
            id: `measure-${name}`,
            title: describeMeasure(about(name)),
            "aria-pressed": name === measure,
            click: () => ask({ a, b, measure: name }),
          },
          h("code", name),
          meter(score),
          number(score),
        ),
      );
    const remedies = [...new Set(missing.map((one) => one.remedy))];
    return h(
      "div.halves.yes",
      h(
        "section.card",
        h("h3", say("measures")),
        h("p.note", say("measuresNote")),
        h("ul.measures", Object.entries(similarities).map(row)),
        remedies.map((remedy) => h("p.note.remedy", say("moreMeasures"), " ", h("code", { dir: "ltr" }, remedy))),
      ),
      h(
        "section.card.working",
        h(
          "div.headline",
          gauge(similarities[measure]),
          h("div", h("h3", h("code", measure)), h("p.note", describeMeasure(about(measure)))),
        ),
        shown(working),
      ),
    );
  },
};

function shown({ path, ancestor, senses, depth, length, matches, parts, unknown, articles }) {
  const counts = Object.entries({ ...(path && { [say("depth")]: depth, [say("edges")]: length }), ...parts });
  const count = ([name, value]) =>
    value != null &&
    h("li.chip", h("bdi", name.replaceAll("_", " ")), " ", number(value, Number.isInteger(value) ? 0 : 2));
  const listed = (texts) => texts.map((text, index) => [index > 0 && " · ", words(text)]);
  return [
    unknown?.length > 0 && fact(say("unknown"), listed(unknown)),
    articles && fact(say("articles"), listed(articles)),
    path ? taxonomy(path, ancestor) : senses && h("div.branches", senses.map((one) => h("ol", synset(one)))),
    matches &&
      h(
        "ul.matches",
        matches.map(({ a, b, score }) => h("li", h("span", words(a)), meter(score), h("span", words(b)), number(score))),
      ),
    h("ul.counts", counts.map(count)),
  ];
}

/** The common ancestor, and under it the way down to each of the two senses. */
function taxonomy(path, ancestor) {
  const top = path.findIndex((step) => step.name === ancestor.name);
  const branches = [path.slice(0, top).reverse(), path.slice(top + 1)].filter((steps) => steps.length);
  return h(
    `div.taxonomy.${branches.length > 1 ? "forks" : ""}`,
    h("span.name", say("ancestor")),
    h("ol.ancestor", synset(ancestor)),
    h("div.branches", branches.map((steps) => h("ol", steps.map(synset)))),
  );
}

function synset({ name, arabic, gloss }) {
  return h(
    "li.synset",
    arabic.length > 0 && words(arabic.slice(0, 2).join("، ")),
    h("code", name),
    h("small", { dir: "ltr", lang: "en", title: gloss }, gloss),
  );
}
