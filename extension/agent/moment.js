// Moments: the page as a command met it, in words and as a sketch that costs far less than a screenshot.
/* global CONTROLS, INPUT_BUTTONS, WIDGETS, activity, attributeOf, collapse, complaints, elementOf, hasArea, isA */
/* global isVisible, overlap, plainestForms, queryAll, questions, renderedChildren, tagOf, wholeWords */
/* exported DRAWN_AS_FIELD, controlLine, shownOnes, targetLineOf */
"use strict";

const MOST_STROKES = 500;
const MOST_CONTROLS = 400;
const DRAWN_AS_FIELD = "input:not([type=submit i], [type=button i], [type=reset i]), select, textarea";
const DRAWN_AS_PICTURE = "img, svg, canvas, video, iframe, object";
const WORTH_A_TARGET = `${WIDGETS}, h1, h2, h3, h4, [role=heading], [role=alert], [role=status], [data-testid]`;
const CLOSED = `details:not([open]) > summary, [aria-expanded=false], [aria-haspopup]:not([aria-expanded], [aria-haspopup=false]),
  [popovertarget], [role=tab]:not([aria-selected=true])`;

/** @typedef {{shift: number, strokes: string[], words: string[], range: Range}} Sketching */

/** What aite has been told of this document, which it is not told again. */
const told = { at: -1, view: "", text: "", controls: "" };

/**
 * @param {Sketching} sketch
 * @param {"fill" | "frame" | "picture" | "text" | "bold"} kind
 * @param {Edges} box
 * @param {string} colour
 */
function addStroke(sketch, kind, { left, top, right, bottom }, colour, words = "") {
  const numbers = [left, top - sketch.shift, right - left, bottom - top].map(Math.round);
  sketch.strokes.push(`${kind} ${numbers.join(" ")} ${colour}`);
  sketch.words.push(words);
}

/**
 * Words are dealt out to the text's lines by their widths, which is near enough.
 * @param {Sketching} sketch
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 * @param {Edges} clip
 */
function sketchText(sketch, node, style, clip) {
  sketch.range.selectNodeContents(node);
  const lines = [...sketch.range.getClientRects()].filter(({ width }) => width > 1);
  let words = node.data.replace(/\s+/g, " ").trim();
  let width = lines.reduce((sum, line) => sum + line.width, 0);
  for (const line of lines) {
    const end = `${words} `.indexOf(" ", Math.floor((words.length * line.width) / width) - 2);
    if (hasArea(overlap(line, clip))) addStroke(sketch, Number(style.fontWeight) > 500 ? "bold" : "text", line, style.color, words.slice(0, end));
    words = words.slice(end + 1);
    width -= line.width;
  }
}

/**
 * What a field holds is never read, but for a tick.
 * @param {Sketching} sketch
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Edges} box
 */
function sketchBox(sketch, element, style, box) {
  const colour = style.backgroundColor;
  if (colour !== "rgba(0, 0, 0, 0)") addStroke(sketch, "fill", box, colour);
  if (isA(element, DRAWN_AS_PICTURE)) addStroke(sketch, "picture", box, style.color);
  else if (isA(element, INPUT_BUTTONS)) addStroke(sketch, "frame", box, style.color, collapse(attributeOf(element, "value") ?? ""));
  else if (isA(element, "input:checked")) addStroke(sketch, "frame", box, style.color, "✓");
  else if (isA(element, `${DRAWN_AS_FIELD}, button`)) addStroke(sketch, "frame", box, style.color);
}

/**
 * @param {Sketching} sketch
 * @param {Element} element
 * @param {Edges} clip
 */
function sketchElement(sketch, element, clip) {
  const box = Element.prototype.getBoundingClientRect.call(element);
  if (sketch.strokes.length > MOST_STROKES || (hasArea(box) && !hasArea(overlap(box, clip)) && !isA(element, "body"))) return;
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0" || style.visibility !== "visible") return;
  if (hasArea(box)) sketchBox(sketch, element, style, overlap(box, clip));
  if (isA(element, `${DRAWN_AS_PICTURE}, ${DRAWN_AS_FIELD}`)) return;
  const inner = style.overflow === "visible" || isA(element, "body") ? clip : overlap(box, clip);
  if (inner.right - inner.left <= 1 || inner.bottom - inner.top <= 1) return;
  for (const child of renderedChildren(element)) {
    if (child instanceof Element) sketchElement(sketch, child, inner);
    else if (child instanceof Text && /\S/.test(child.data)) sketchText(sketch, child, style, inner);
  }
}

/**
 * A screenful, from `shift` pixels below the top of the window. Strokes and words go line by line.
 * @param {number} shift
 */
function sketchOfPage(shift) {
  const sketch = { shift, strokes: [], words: [], range: new Range() };
  const screen = { left: 0, top: shift, right: innerWidth, bottom: shift + innerHeight };
  for (const ground of [document.body, document.documentElement]) {
    if (ground) addStroke(sketch, "fill", screen, getComputedStyle(ground).backgroundColor);
  }
  if (document.body) sketchElement(sketch, document.body, screen);
  return { width: innerWidth, height: innerHeight, strokes: sketch.strokes.join("\n"), words: sketch.words.join("\n") };
}

/** @param {Element} control */
function controlLine(control) {
  const said = (/** @type {string[]} */ names) => names.map((name) => attributeOf(control, name)).find(Boolean);
  if (isA(control, "input[type=password i]")) return `password ${said(["name", "aria-label"]) ?? ""}`;
  if (isA(control, DRAWN_AS_FIELD)) return `field ${said(["name", "aria-label", "placeholder", "type"]) ?? tagOf(control)}`;
  const words = wholeWords(control.textContent ?? "", 80) || (said(["aria-label", "value", "title"]) ?? "");
  return `control ${words.replace(/\s+/g, " ")}`;
}

/** @param {string} selector */
function shownOnes(selector) {
  return queryAll(selector).slice(0, MOST_CONTROLS).filter((at) => at.checkVisibility({ visibilityProperty: true }));
}

/** @param {Element} element */
function targetLineOf(element) {
  return plainestForms(element).map(({ by, value, partial }) => `${by}${partial ? "~" : ""}\t${collapse(value)}`).join("\t");
}

/**
 * For an editor to offer. A line for each element: `by` (with "~" for a part) and `value` in turn, between tabs.
 * Nothing is searched for, so equal lines stand for a target with several matches.
 */
function targetLines(selector = WORTH_A_TARGET) {
  const isThere = (/** @type {Element} */ at) => (isA(at, WIDGETS) ? at.checkVisibility({ visibilityProperty: true }) : isVisible(at));
  const shown = queryAll(selector).filter(isThere);
  return shown.slice(0, MOST_CONTROLS).map(targetLineOf).filter(Boolean).join("\n");
}

/**
 * Only what differs from the moment before, unless it is to be `whole`.
 * @param {number} shift
 * @param {boolean} whole
 */
function momentOfPage(shift, whole) {
  // Ticking a box changes nothing in the DOM.
  const ticks = queryAll("input").map((box) => Number(Reflect.get(box, "checked"))).join("");
  const view = `${location.href} ${scrollX} ${scrollY + shift} ${ticks}`;
  if (!whole && told.view === view && told.at > Math.max(activity.mutatedAt, activity.shiftedAt)) return {};
  const { text, ...place } = /** @type {{text: string}} */ (questions.page({}));
  const controls = shownOnes(CONTROLS).map(controlLine).join("\n");
  const isSame = !whole && told.view === view && told.text === text && told.controls === controls;
  Object.assign(told, { at: performance.now(), view, text, controls });
  return isSame ? {} : { ...place, text, controls, targets: targetLines(), sketch: sketchOfPage(shift) };
}

/** @param {{tag?: string, handle?: number, whole?: boolean, inView?: boolean, failed?: boolean}} question */
questions.moment = ({ tag, handle, whole, inView, failed }) => {
  const element = handle ? elementOf(handle) : null;
  const box = element && Element.prototype.getBoundingClientRect.call(element);
  const isAway = box && !inView && (box.top < 0 || box.top > innerHeight - 20);
  const shift = isAway ? Math.max(Math.round(box.top - innerHeight / 2), -scrollY) : 0;
  const page = { ...momentOfPage(shift, Boolean(whole)), ...(failed ? { ...complaints(), closed: targetLines(CLOSED) } : {}) };
  return { tag, page: box ? { ...page, box: { x: box.x, y: box.y - shift, width: box.width, height: box.height } } : page };
};

/**
 * inspect.js and snapshot.js are not in the manifest: aite sends them when they are wanted.
 * @param {{name: string}} question
 */
questions.knows = ({ name }) => ({ known: name in questions });

questions.lastTargets = () => ({ targets: targetLines() });

/**
 * How the site answers at an address where it did at first. 0 is no answer.
 * @param {{url: string}} question
 */
questions.probe = async ({ url }) => {
  try {
    const reply = await fetch(url, { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(1500) });
    return { status: reply.type === "opaqueredirect" ? 302 : reply.status };
  } catch {
    return { status: 0 };
  }
};
