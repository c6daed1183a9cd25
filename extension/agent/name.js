// Accessible names, after Accessible Name and Description Computation 1.2.
/* global INPUT_BUTTONS, ariaOf, attributeOf, buttonCaption, collapse, flatChildren, isA, isReadingAid, isShown */
/* global referencedBy, remembering, renderedChildren, roleOf, styleOf, tagOf, textFits, textOrValue */
/* exported browserNameOf, generatedText, hasName, labelsByControl, labelsOf, nameFromOthers, nameOf */
"use strict";

/** @typedef {{visited: Set<Element>, referenced: boolean, withHidden: boolean, generated: boolean, tips?: boolean}} Naming */

const NAMED_BY_CONTENT = new Set(
  `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option
  radio row rowheader switch tab tooltip treeitem`.split(/\s+/),
);
/** @type {Record<string, string>} */
const CAPTION_TAGS = { fieldset: "legend", table: "caption", figure: "figcaption", svg: "title" };

/** One pass over the labels: asking each control for its own is quadratic. */
const labelsByControl = remembering((/** @type {Node} */ root) => {
  /** @type {Map<Element | null, Element[]>} */
  const labels = new Map();
  for (const label of /** @type {Document} */ (root).querySelectorAll("label")) {
    if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
  }
  return labels;
});

/**
 * @param {Element} control
 * @returns {Element[]}
 */
function labelsOf(control) {
  return labelsByControl(control.getRootNode()).get(control) ?? [];
}

/** @param {Element} element */
function isHiddenFromNames(element) {
  const style = styleOf(element);
  return style.display === "none" || style.visibility !== "visible" || attributeOf(element, "aria-hidden") === "true";
}

/**
 * @param {Element} element
 * @param {string} pseudo
 * @param {boolean} [drawn] what is seen, and not what is announced in its place
 */
function generatedText(element, pseudo, drawn) {
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  if (!content.includes('"') || style.display === "none") return "";
  // Pages hide a bold copy of a tab's name there, to keep its width steady.
  if (style.visibility !== "visible" && styleOf(element).visibility === "visible") return "";
  if (drawn && (style.opacity === "0" || style.fontSize === "0px" || /^matrix\(0, 0, 0, 0/.test(style.transform))) return "";
  /** @type {string[]} */
  const parts = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, "").match(/"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const slash = parts.lastIndexOf("/");
  const text = (drawn && slash >= 0 ? parts.slice(0, slash) : parts.slice(slash + 1))
    .map((part) => part.slice(1, -1))
    .join("")
    .replace(/\\([\da-f]{1,6}) ?|\\(.)/g, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));
  // Private-use characters are an icon font's pictures, which nobody can write in a script.
  const words = text.replace(/\p{Co}/gu, "");
  return style.display === "inline" ? words : ` ${words} `;
}

/**
 * @param {Element} element
 * @param {Naming} naming
 */
function nameFromContent(element, naming) {
  let text = naming.generated ? generatedText(element, "::before") : "";
  const children = naming.withHidden ? flatChildren(element) : renderedChildren(element);
  for (const child of [...children, ...referencedBy(element, "aria-owns")]) {
    if (child instanceof Text) {
      text += child.data;
    } else if (child instanceof Element && !/^(script|style)$/.test(tagOf(child))) {
      if (naming.visited.has(child) || (!naming.withHidden && isHiddenFromNames(child))) continue;
      if (!naming.tips && isReadingAid(child)) continue;
      const part = nameOfPart(child, naming);
      const { display } = styleOf(child);
      const joins = tagOf(child) !== "br" && (/^(inline|contents)$/.test(display) || (!naming.tips && display.startsWith("ruby")));
      text += joins ? part : ` ${part} `;
    }
  }
  return text + (naming.generated ? generatedText(element, "::after") : "");
}

/**
 * @param {Element[]} sources
 * @param {Naming} naming
 */
function nameFromOthers(sources, naming) {
  const parts = sources.map((source) => nameOfPart(source, { ...naming, withHidden: !isShown(source) }));
  return parts.join(" ").trim();
}

/**
 * What the markup itself offers as a name.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function nativeName(element, naming) {
  const tag = tagOf(element);
  if ("labels" in element) {
    const labelled = nameFromOthers(labelsOf(element).filter((label) => !naming.visited.has(label)), naming);
    if (labelled) return labelled;
  }
  if (element instanceof HTMLInputElement && isA(element, INPUT_BUTTONS)) return buttonCaption(element);
  if (/^(img|area|input)$/.test(tag)) return attributeOf(element, "alt") ?? "";
  if (/^(option|optgroup)$/.test(tag)) return attributeOf(element, "label") ?? "";
  const caption = Object.hasOwn(CAPTION_TAGS, tag) && element.querySelector(`:scope > ${CAPTION_TAGS[tag]}`);
  return caption ? nameFromOthers([caption], naming) : "";
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @param {boolean} fromContent
 * @returns {string}
 */
function computeName(element, naming, fromContent) {
  naming.visited.add(element);
  const references = naming.referenced ? [] : referencedBy(element, "aria-labelledby");
  return (
    (references.length && nameFromOthers(references, { ...naming, referenced: true })) ||
    ariaOf(element, "aria-label")?.trim() ||
    nativeName(element, naming) ||
    nameFromTextOrHint(element, naming, fromContent)
  );
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @param {boolean} fromContent
 */
function nameFromTextOrHint(element, naming, fromContent) {
  const content = fromContent ? nameFromContent(element, naming) : "";
  if (content.trim()) return content;
  // The tip of a plain part, such as a tab's close mark, is no part of the whole's name.
  if (naming.visited.size > 1 && !naming.tips && !naming.referenced && !roleOf(element)) return content;
  return attributeOf(element, "title") || attributeOf(element, "placeholder") || content;
}

/**
 * What an element adds to another's name. A field adds its value.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function nameOfPart(element, naming) {
  const isField = /^(textbox|searchbox|spinbutton|slider|combobox|listbox)$/.test(roleOf(element));
  if (!isField || naming.visited.has(element)) return computeName(element, naming, true);
  if (isA(element, "[type=password i]")) return "";
  return attributeOf(element, "aria-valuetext") ?? attributeOf(element, "aria-valuenow") ?? textOrValue(element);
}

/**
 * @param {Element} element
 * @param {boolean} tips
 */
function spellName(element, tips) {
  const naming = { visited: new Set(), referenced: false, withHidden: false, generated: true, tips };
  return collapse(computeName(element, naming, NAMED_BY_CONTENT.has(roleOf(element))));
}

/** With its parts' tips and ruby, which scripts may hold too. */
const fullNameOf = remembering((/** @type {Element} */ element) => spellName(element, true));

const nameOf = remembering((/** @type {Element} */ element) => {
  const name = spellName(element, false);
  return name || !element.querySelector("[title]") ? name : fullNameOf(element);
});

/**
 * @param {Element} element
 * @param {Form} form
 */
function hasName(element, form) {
  return textFits(form, nameOf(element)) || (element.querySelector("[title], rt") !== null && textFits(form, fullNameOf(element)));
}

/** @type {WeakMap<Element, {own: string, name: string}>} */
const browserNames = new WeakMap();

/**
 * Chrome builds its whole accessibility tree for each answer, so one is kept while ours holds.
 * @param {Element} element
 */
function browserNameOf(element) {
  const own = nameOf(element);
  let known = browserNames.get(element);
  if (known?.own !== own) browserNames.set(element, (known = { own, name: collapse(Reflect.get(element, "computedName") ?? "") }));
  return known.name;
}
