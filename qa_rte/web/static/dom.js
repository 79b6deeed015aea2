// Building elements. Strings only ever become text nodes, so nothing that a user types is read as markup.

/** An element from "tag.class.class", optional attributes, and children. "--name" sets a CSS variable. */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = ["svg", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** A user's words inside a line of the page's own, in their own direction. */
export const words = (...children) => h("bdi.arabic", { lang: "ar" }, children);

/** A user's text as a block. */
export const passage = (...children) => h("p.arabic.passage", { lang: "ar", dir: "auto" }, children);

export const number = (value, digits = 2) => h("bdi.number", { dir: "ltr" }, value.toFixed(digits));

export const meter = (value) => h("span.meter", { "--value": value, "aria-hidden": "true" });

export const card = (title, note, ...children) =>
  h("section.card", h("h3", title), note && h("p.note", note), children);

/** The API counts code points, while JavaScript's strings count halves of an emoji. */
export function slicer(text) {
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}
