// For a person who is debugging: what an element is, why it cannot be seen, and which one they click.
/* global WIDGETS, attributeOf, collapse, elementOf, faceOf, flatChildren, flatClosest, flatParent, handleOf */
/* global hasArea, holds, isA, isBehindModal, isDisabled, isSpeck, isTextField, lineage, matchForms, nameOf */
/* global overlap, questions, roleOf, searchFrame, styleOf, tagOf, targetsFor, textFits, textOrValue */
/* global textStarts, viewport */
"use strict";

const MOST_HTML_LINES = 40;
const MOST_UNSEEN = 20;
const VOID_TAGS = "area, br, col, embed, hr, img, input, link, meta, source, track, wbr";
const PICK_EVENTS = ["pointerover", "pointerdown", "mousedown", "pointerup", "mouseup", "click"];

/** @typedef {{depth: number, tag?: string, words?: string}} HtmlLine */

/**
 * A password never leaves the page.
 * @param {Element} element
 */
function openingTag(element) {
  const isPassword = isA(element, "input[type=password i]");
  const names = Element.prototype.getAttributeNames.call(element).filter((name) => !(isPassword && name === "value"));
  const spelt = (/** @type {string} */ name, value = attributeOf(element, name)) => (value ? ` ${name}="${value.replaceAll('"', "&quot;")}"` : ` ${name}`);
  return `<${tagOf(element)}${names.map((name) => spelt(name)).join("")}>`;
}

/**
 * @param {Node} node
 * @param {number} depth
 * @returns {Generator<HtmlLine>}
 */
function* htmlLines(node, depth) {
  if (node instanceof Text && node.data.trim()) yield { depth, words: node.data.replace(/\s+/g, " ").trim() };
  if (!(node instanceof Element)) return;
  yield { depth, tag: openingTag(node) };
  for (const child of isA(node, "svg, script, style") ? [] : flatChildren(node)) yield* htmlLines(child, depth + 1);
  if (!isA(node, VOID_TAGS)) yield { depth, tag: `</${tagOf(node)}>` };
}

/**
 * The outermost cause is the one to undo first.
 * @param {Element} element
 */
function whyUnseen(element) {
  const around = lineage(element).reverse();
  const who = (/** @type {Element} */ at) => (at === element ? "it" : openingTag(at));
  for (const at of around) {
    const { display, opacity, contentVisibility } = styleOf(at);
    if (display === "none") return `${who(at)} has display: none`;
    if (opacity === "0") return `${who(at)} has opacity: 0`;
    if (at !== element && isA(at, "details:not([open])")) return `${who(at)} is closed`;
    if (at !== element && contentVisibility === "hidden") return `${who(at)} has content-visibility: hidden`;
  }
  if (styleOf(element).visibility !== "visible") {
    const source = around[around.findLastIndex((at) => styleOf(at).visibility === "visible") + 1];
    return `${who(source)} has visibility: ${styleOf(element).visibility}`;
  }
  const box = element.getBoundingClientRect();
  if (!hasArea(box) || isSpeck(box)) return "it has no size, and shows no content";
  const cuts = (/** @type {Element} */ at) => styleOf(at).overflow !== "visible" && !hasArea(overlap(box, at.getBoundingClientRect()));
  const clipper = around.findLast((at) => cuts(at) || styleOf(at).clipPath !== "none" || styleOf(at).clip !== "auto");
  return clipper ? `it is clipped away by ${who(clipper).replace(/^it$/, "its own style")}` : "it lies outside the page, where no scrolling reaches";
}

/**
 * What would keep an action from an element that can be seen.
 * @param {Element} element
 * @param {Element} face
 */
function hindrances(element, face) {
  const part = overlap(face.getBoundingClientRect(), viewport());
  const root = /** @type {Document | ShadowRoot} */ (face.getRootNode());
  const uppermost = hasArea(part) ? root.elementFromPoint((part.left + part.right) / 2, (part.top + part.bottom) / 2) : null;
  return [
    face === element ? "" : `${openingTag(face)} is seen in its place`,
    isDisabled(element) ? "it is disabled" : "",
    isBehindModal(element) ? "it is behind a modal dialog" : "",
    hasArea(part) ? "" : "it is out of the window, and an action scrolls to it",
    uppermost && !holds(face, uppermost) && !holds(uppermost, face) ? `its middle is covered by ${openingTag(uppermost)}` : "",
  ].filter(Boolean);
}

/** @param {{handle: number}} question */
questions.inspect = ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const face = faceOf(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  const html = [];
  for (const line of htmlLines(element, 0)) if (html.push(line) > MOST_HTML_LINES) break;
  const holdsValue = (isTextField(element) || isA(element, "select")) && !isA(element, "[type=password i]");
  return {
    ancestors: lineage(element).slice(1).reverse().map(openingTag),
    html: html.slice(0, MOST_HTML_LINES),
    cut: html.length > MOST_HTML_LINES,
    role: roleOf(element),
    name: nameOf(element),
    value: holdsValue ? textOrValue(element) : undefined,
    box: { x, y, width, height },
    visible: face !== null,
    reasons: face ? hindrances(element, face) : [whyUnseen(element)],
  };
};

/**
 * What would match, if it could be seen. Hidden words are not rendered, so they are compared as written.
 * @param {Search} search
 */
questions.unseen = (search) => {
  const { inside } = searchFrame(search);
  const counts = (/** @type {Element} */ at) => !faceOf(at) && !isA(at, "script, style, title") && inside(at);
  const [form] = search.forms;
  const written = search.forms.length === 1 && form.by === "text" ? textStarts(form).filter((node) => textFits(form, collapse(node.data))) : [];
  const found = [...matchForms(search.forms, { counts }), ...written.flatMap((node) => flatParent(node) ?? []).filter(counts)];
  return { handles: [...new Set(found)].slice(0, MOST_UNSEEN).map(handleOf) };
};

const picking = { picked: /** @type {Element | null} */ (null), isOver: false, glow: /** @type {Animation | null} */ (null) };

/**
 * The page hears nothing of the click.
 * @param {Event} event
 */
function hearPick(event) {
  const [innermost] = event.composedPath();
  if (!event.isTrusted || !(innermost instanceof Element)) return;
  const element = flatClosest(innermost, WIDGETS) ?? innermost;
  if (event.type === "pointerover") {
    picking.glow?.cancel();
    picking.glow = element.animate({ outline: ["2px solid #e11", "2px solid #e11"] }, { duration: 1, fill: "forwards" });
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "pointerdown") picking.picked = element;
  if (event.type === "pointerup") setTimeout(() => (picking.isOver = true));
}

/**
 * Listens while `on`. Once an element has been clicked, gives its candidates for a target.
 * @param {{on: boolean}} question
 */
questions.pick = ({ on }) => {
  for (const type of PICK_EVENTS) (on ? addEventListener : removeEventListener)(type, hearPick, true);
  if (on) return picking.isOver && picking.picked ? { candidates: targetsFor(picking.picked) } : {};
  picking.glow?.cancel();
  Object.assign(picking, { picked: null, isOver: false, glow: null });
  return {};
};
