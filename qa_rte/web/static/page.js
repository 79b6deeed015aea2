// The page: its tabs, its language and its key.

import { call, useKey } from "./api.js";
import { h } from "./dom.js";
import entail from "./entail.js";
import { applyLanguage, switchLanguage } from "./language.js";
import { Panel } from "./panel.js";
import rank from "./rank.js";
import similarity from "./similarity.js";
import validate from "./validate.js";
import verify from "./verify.js";

const byId = (id) => document.getElementById(id);
const views = [rank, entail, similarity, validate, verify];
const names = views.map((view) => view.name);
const panels = Object.fromEntries(views.map((view) => [view.name, new Panel(view, { open, askForKey })]));
const current = () => names.find((name) => location.hash === `#${name}`) ?? names[0];

function showCurrent() {
  for (const name of names) {
    const isCurrent = name === current();
    panels[name].element.hidden = !isCurrent;
    Object.assign(byId(`${name}-tab`), { ariaSelected: String(isCurrent), tabIndex: isCurrent ? 0 : -1 });
  }
  if (!panels[current()].hasRun) panels[current()].run();
}

function open(name, values) {
  if (values) panels[name].fill(values).run();
  if (name !== current()) history.pushState(null, "", `#${name}`);
  showCurrent();
  byId(`${name}-tab`).focus();
}

function askForKey() {
  byId("key").hidden = false;
  byId("key-input").focus();
}

byId("tabs").append(
  ...names.map((name) => {
    const attributes = { id: `${name}-tab`, role: "tab", "aria-controls": `${name}-view`, "data-say": name };
    return h("button", { ...attributes, click: () => open(name) });
  }),
);
byId("tabs").addEventListener("keydown", (event) => {
  const [at, forward] = [names.indexOf(current()), document.dir === "rtl" ? -1 : 1];
  const next = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  open(names.at(next % names.length));
});
byId("language").addEventListener("click", () => {
  switchLanguage();
  applyLanguage();
  for (const panel of Object.values(panels)) panel.redraw();
});
byId("key").addEventListener("submit", (event) => {
  event.preventDefault();
  useKey(byId("key-input").value.trim());
  byId("key").hidden = true;
  for (const panel of Object.values(panels)) if (panel.hasRun) panel.run();
});
addEventListener("popstate", showCurrent);

document.querySelector("main").append(...names.map((name) => panels[name].element));
applyLanguage();
showCurrent();
byId("model").textContent = (await call("health")).model;
