// The page's language, and its words in that language.

import { CLASHES, MEASURES, STRINGS, TERMS } from "./strings.js";

const asked = new URLSearchParams(location.search).get("lang") ?? navigator.language;
let isArabic = asked.startsWith("ar");

const pick = ([english, arabic]) => (isArabic ? arabic : english);

export const say = (name) => pick(STRINGS[name]);

/** A word of the API's own, such as a label. One that a trained model brought stays as it is. */
export const term = (name) => (Object.hasOwn(TERMS, name) ? pick(TERMS[name]) : name.replaceAll("_", " "));

export function describeMeasure({ name, description }) {
  const arabic = MEASURES[name] ?? MEASURES[name.split("_")[0]];
  return (isArabic && arabic) || description.replaceAll("`", "");
}

export function clashInLanguage(clash) {
  const [, kind, detail] = clash.match(/^(\w+): (.*)$/s) ?? [];
  const [pattern, arabic] = CLASHES.find(([wording]) => wording.test(detail)) ?? [];
  return isArabic && pattern ? `${term(kind)}: ${detail.replace(pattern, arabic)}` : clash;
}

/** The choice is kept in the address, so that it survives a reload and can be shared. */
export function switchLanguage() {
  isArabic = !isArabic;
  history.replaceState(null, "", `?lang=${pick(["en", "ar"])}${location.hash}`);
}

export function applyLanguage() {
  Object.assign(document.documentElement, { lang: pick(["en", "ar"]), dir: pick(["ltr", "rtl"]) });
  Object.assign(document.getElementById("language"), { lang: pick(["ar", "en"]), textContent: pick(["العربية", "English"]) });
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
}
