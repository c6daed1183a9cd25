// Where an element can be seen: inside what clips it, and within reach of a person's scrolling.
/* global flatParent, isA, isShown, queryAll, remembering, styleOf, tagOf */
/* exported NOWHERE, OVERLAYS, TOP_LAYER, hasArea, overlap, paddingBox, pageRoom, paintsNothing, roomFor */
/* exported roomInside, viewport */
"use strict";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
const NEVER_DRAWN = new Set(["defs", "symbol", "clipPath", "mask", "marker", "pattern"]);
const TOP_LAYER = ":modal, :popover-open";
/** What a person opens over a page, and can close again. */
const OVERLAYS = "dialog, [popover], [aria-modal=true], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";

/** @returns {Edges} */
function viewport() {
  return { left: 0, top: 0, right: visualViewport?.width ?? innerWidth, bottom: visualViewport?.height ?? innerHeight };
}

/** @param {Edges} edges */
function hasArea(edges) {
  return edges.right > edges.left && edges.bottom > edges.top;
}

/**
 * @param {Edges} a
 * @param {Edges} b
 * @returns {Edges}
 */
function overlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/**
 * @param {string} clipPath
 * @param {Element} element
 */
function clipPathIsEmpty(clipPath, element) {
  if (/^(circle|ellipse)\(0(px|%)?[ )]/.test(clipPath)) return true;
  const corners = /^polygon\((.*)\)/.exec(clipPath)?.[1].split(", ");
  if (corners) return [0, 1].some((axis) => new Set(corners.map((at) => at.split(" ")[axis])).size < 2);
  const sides = /^inset\(([^()]*?)( round .*)?\)/.exec(clipPath)?.[1].split(" ");
  if (!sides) return false;
  const [top, right = top, bottom = top, left = right] = sides;
  const { width, height } = element.getBoundingClientRect();
  const share = (/** @type {string} */ side, /** @type {number} */ size) =>
    parseFloat(side) / (side.endsWith("%") ? 100 : size);
  return share(top, height) + share(bottom, height) >= 1 || share(left, width) + share(right, width) >= 1;
}

/** @param {Element} element */
function turnOf(element) {
  const { rotate, scale, transform } = styleOf(element);
  const words = rotate === "none" ? ["0deg"] : rotate.split(" ");
  const angle = words.pop();
  const turn = words.length === 3 ? `rotate3d(${words.join()}, ${angle})` : `rotate${words[0] ?? ""}(${angle})`;
  const depth = scale.split(" ")[2] ?? 1;
  return new DOMMatrix(`${turn} scaleZ(${depth})`).multiply(new DOMMatrix(transform));
}

/**
 * The back of a card that flips.
 * @param {Element} element
 */
function facesAway(element) {
  if (styleOf(element).backfaceVisibility !== "hidden" || styleOf(element).transformStyle !== "flat") return false;
  let turn = turnOf(element);
  for (let at = flatParent(element); at && styleOf(at).transformStyle === "preserve-3d"; at = flatParent(at)) {
    turn = turnOf(at).multiply(turn);
  }
  return turn.inverse().m33 < 0;
}

/** Whether its own clip, clip-path, filter or turn leaves nothing of it or its content. */
const paintsNothing = remembering((/** @type {Element} */ element) => {
  const style = styleOf(element);
  if (style.clip !== "auto" && /absolute|fixed/.test(style.position)) {
    const [top, right, bottom, left] = style.clip.slice(5).split(",").map(parseFloat);
    if (right <= left || bottom <= top) return true;
  }
  if (style.clipPath !== "none" && clipPathIsEmpty(style.clipPath, element)) return true;
  if (element instanceof SVGElement && NEVER_DRAWN.has(tagOf(element))) return true;
  return style.filter.includes("opacity(0)") || facesAway(element);
});

/**
 * Whether an ancestor's overflow applies to a descendant with this `position`.
 * @param {CSSStyleDeclaration} ancestor
 * @param {string} position
 */
function confines(ancestor, position) {
  if (position !== "absolute" && position !== "fixed") return true;
  if (position === "absolute" && ancestor.position !== "static") return true;
  const { transform, translate, rotate, scale, perspective, filter, backdropFilter, contain, willChange } = ancestor;
  if ([transform, translate, rotate, scale, perspective, filter, backdropFilter].some((value) => value !== "none")) return true;
  return /paint|layout|strict|content/.test(contain) || /transform|filter/.test(willChange);
}

/**
 * The box inside the borders, which is where overflow is cut.
 * @param {Element} element
 * @returns {Edges}
 */
function paddingBox(element) {
  const style = styleOf(element);
  const { left, top, right, bottom, width } = element.getBoundingClientRect();
  const scale = element instanceof HTMLElement && element.offsetWidth ? Math.min(width / element.offsetWidth, 1) : 1;
  return {
    left: left + scale * parseFloat(style.borderLeftWidth),
    top: top + scale * parseFloat(style.borderTopWidth),
    right: right - scale * parseFloat(style.borderRightWidth),
    bottom: bottom - scale * parseFloat(style.borderBottomWidth),
  };
}

/** The part of the document that scrolling reaches. An open dialog may lock it for its own time. */
const pageRoom = remembering((/** @type {Document} */ page) => {
  const root = page.documentElement;
  const { scrollWidth, scrollHeight, clientWidth } = page.scrollingElement ?? root;
  const { overflowX, overflowY } = styleOf(styleOf(root).overflow === "visible" && page.body ? page.body : root);
  const isCut = (/** @type {string} */ overflow) => /hidden|clip/.test(overflow);
  const isForGood = isCut(overflowX + overflowY) && !queryAll(OVERLAYS).some(isShown);
  const isLocked = (/** @type {string} */ overflow) => isForGood && isCut(overflow);
  const room = viewport();
  const slack = scrollWidth - clientWidth;
  if (!isLocked(overflowX)) Object.assign(room, { left: -slack, right: room.right + slack });
  if (!isLocked(overflowY)) Object.assign(room, { top: -scrollY, bottom: Math.max(room.bottom, scrollHeight - scrollY) });
  return room;
});

/**
 * Where an element's content can be seen. Scrolling brings any of it into a scroller.
 * @type {(element: Element) => Edges}
 */
const roomInside = remembering((element) => {
  const outer = roomFor(element);
  const { overflowX, overflowY, display, contain } = styleOf(element);
  const contains = /paint|strict|content/.test(contain);
  if (overflowX === "visible" && overflowY === "visible" && !contains) return outer;
  if ((display === "inline" && !(element instanceof SVGSVGElement)) || display === "contents") return outer;
  // The overflow of these two belongs to the viewport.
  if (element === document.body || element === document.documentElement) return outer;
  const frame = paddingBox(element);
  if (frame.right - frame.left <= 1 && frame.bottom - frame.top <= 1) return NOWHERE;
  const cut = overlap(outer, frame);
  const [across, down] = [overflowX, overflowY].map((overflow) => (overflow === "visible" && !contains ? outer : cut));
  const room = { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
  if (!hasArea(room)) return NOWHERE;
  // Which way it scrolls depends on the writing direction, so both are allowed for.
  const [wide, tall] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
  if (/auto|scroll/.test(overflowX) && wide > 0) Object.assign(room, { left: frame.left - wide, right: frame.right + wide });
  if (/auto|scroll/.test(overflowY) && tall > 0) Object.assign(room, { top: frame.top - tall, bottom: frame.bottom + tall });
  return room;
});

/**
 * Where its ancestors let an element be seen.
 * @type {(element: Element) => Edges}
 */
const roomFor = remembering((element) => {
  const { position } = styleOf(element);
  for (let at = /** @type {Element | null} */ (element); at; at = flatParent(at)) {
    if (paintsNothing(at)) return NOWHERE;
    if (at !== element && confines(styleOf(at), position)) return roomInside(at);
    if (/absolute|fixed/.test(position) && isA(at, TOP_LAYER)) break;
  }
  return position === "fixed" ? viewport() : pageRoom(document);
});
