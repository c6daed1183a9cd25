// Where an element can be seen: inside what clips it, and within reach of a person's scrolling.
/* global flatChildren, flatParent, isA, isShown, lineage, ownClip, queryAll, remembering, styleOf, textBox */
/* exported NOWHERE, OVERLAYS, TOP_LAYER, confinerOf, hasArea, makesBlockForFixed, overlap, paddingBox */
/* exported linearTransform, pageRoom, roomFor, roomInside, scrollportsAround, viewport */
"use strict";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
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

/** @param {CSSStyleDeclaration} style */
function containsPaint({ contain, contentVisibility }) {
  return /paint|strict|content/.test(contain) || contentVisibility === "auto";
}

/**
 * Whether even a fixed descendant is placed in this box, and not in the window.
 * @param {CSSStyleDeclaration} style
 */
function makesBlockForFixed(style) {
  const { transform, translate, rotate, scale, perspective, filter, backdropFilter, contain, willChange } = style;
  if ([transform, translate, rotate, scale, perspective, filter, backdropFilter].some((value) => value !== "none")) return true;
  return containsPaint(style) || contain.includes("layout") || /transform|filter/.test(willChange) || style.transformStyle === "preserve-3d";
}

/**
 * The nearest ancestor whose overflow applies to an element: null for the page or the window.
 * @type {(element: Element) => Element | null}
 */
const confinerOf = remembering((element) => {
  const { display, position } = styleOf(element);
  if (display === "contents" || (position !== "absolute" && position !== "fixed")) return flatParent(element);
  for (let at = /** @type {Element | null} */ (element); at && !isA(at, TOP_LAYER); ) {
    at = flatParent(at);
    const style = at && styleOf(at).display !== "contents" && styleOf(at);
    if (style && ((position === "absolute" && style.position !== "static") || makesBlockForFixed(style))) return at;
  }
  return null;
});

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

/**
 * How far a person can scroll towards each edge. Where writing or a flex box runs backwards, the
 * offset counts down from 0.
 * @param {Element} scroller
 * @param {CSSStyleDeclaration} style
 * @returns {Edges}
 */
function scrollReach({ scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight }, style) {
  const [wide, tall] = [scrollWidth - clientWidth, scrollHeight - clientHeight];
  const isUsual = style.writingMode === "horizontal-tb" && !`${style.flexDirection} ${style.flexWrap}`.includes("reverse");
  const along = (/** @type {number} */ offset, /** @type {number} */ slack, /** @type {boolean} */ isForwards) =>
    offset < 0 ? [slack + offset, -offset] : offset > 0 || isForwards ? [offset, slack - offset] : [slack, slack];
  const [[left, right], [top, bottom]] = [along(scrollLeft, wide, isUsual && style.direction === "ltr"), along(scrollTop, tall, isUsual)];
  return { left, top, right, bottom };
}

/** The part of the document that scrolling reaches. An open dialog may lock it for its own time. */
const pageRoom = remembering((/** @type {Document} */ page) => {
  const root = page.documentElement;
  const { overflowX, overflowY } = styleOf(styleOf(root).overflow === "visible" && page.body ? page.body : root);
  const isCut = (/** @type {string} */ overflow) => /hidden|clip/.test(overflow);
  const isForGood = isCut(overflowX + overflowY) && !queryAll(OVERLAYS).some(isShown);
  const isLocked = (/** @type {string} */ overflow) => isForGood && isCut(overflow);
  const scroller = page.scrollingElement ?? root;
  const reach = scrollReach(scroller, styleOf(page.body ?? root));
  const room = viewport();
  if (!isLocked(overflowX)) Object.assign(room, { left: -reach.left, right: Math.max(room.right, scroller.clientWidth) + reach.right });
  if (!isLocked(overflowY)) Object.assign(room, { top: -reach.top, bottom: Math.max(room.bottom, scroller.clientHeight) + reach.bottom });
  return room;
});

/**
 * Where a node ends in its parent's flow.
 * @param {Node} node
 * @returns {number}
 */
function endInFlow(node) {
  if (!(node instanceof Element)) return node instanceof Text && node.data.trim() ? textBox(node).bottom : -Infinity;
  const { display, marginBottom, position } = styleOf(node);
  if (display === "none" || /absolute|fixed/.test(position)) return -Infinity;
  if (display === "contents") return Math.max(...flatChildren(node).map(endInFlow));
  return node.getBoundingClientRect().bottom + (parseFloat(marginBottom) || 0);
}

/**
 * Whether content makes the element taller. Firefox does not tell, and is taken to.
 * @param {Element} element
 */
function growsWithContent(element) {
  return !/^[\d.]+px$/.test(String(element.computedStyleMap?.().get("height") ?? "auto"));
}

/**
 * With `content-visibility: auto`, an element far from the window has only a stand-in's size.
 * @param {Element} element
 * @param {Edges} frame its box now
 * @returns {Edges | null} its box once it is scrolled to, if the browser has put off laying it out
 */
function putOffBox(element, frame) {
  const { contentVisibility, maxHeight } = styleOf(element);
  if (contentVisibility !== "auto" || !growsWithContent(element)) return null;
  const child = flatChildren(element).find((at) => at instanceof Element && at.checkVisibility());
  const isPutOff = child instanceof Element ? !child.checkVisibility({ contentVisibilityAuto: true }) : !hasArea(overlap(frame, viewport()));
  if (!isPutOff) return null;
  // It is at least a pixel tall, since what it holds may be put off too.
  const end = flatChildren(element).reduce((lowest, at) => Math.max(lowest, endInFlow(at)), frame.top + 1);
  const tallest = maxHeight.endsWith("px") ? parseFloat(maxHeight) : Infinity;
  const right = frame.right > frame.left ? frame.right : Infinity;
  return { ...frame, right, bottom: Math.min(Math.max(frame.bottom, end), frame.top + tallest) };
}

/**
 * How far down an element may grow before something of a fixed height cuts it off.
 * @param {Element} element
 * @returns {number}
 */
function floorUnder(element) {
  const confiner = confinerOf(element);
  if (!confiner || /auto|scroll/.test(styleOf(confiner).overflowY) || confiner === document.body) return Infinity;
  const cuts = styleOf(confiner).overflowY !== "visible" && !(growsWithContent(confiner) && styleOf(confiner).maxHeight === "none");
  return Math.min(cuts ? paddingBox(confiner).bottom : Infinity, floorUnder(confiner));
}

/**
 * @param {Element} element
 * @returns {boolean} whether it keeps its content to its own box, by cutting it off or scrolling it
 */
function framesContent(element) {
  const style = styleOf(element);
  if (style.overflowX === "visible" && style.overflowY === "visible" && !containsPaint(style)) return false;
  if ((style.display === "inline" && !(element instanceof SVGSVGElement)) || style.display === "contents") return false;
  // The overflow of these two belongs to the viewport.
  return element !== document.body && element !== document.documentElement;
}

/**
 * Where an element's content can be seen. Scrolling brings any of it into a scroller.
 * @type {(element: Element) => Edges}
 */
const roomInside = remembering((element) => {
  const outer = roomFor(element);
  if (!framesContent(element) || !hasArea(outer)) return outer;
  const style = styleOf(element);
  const frame = paddingBox(element);
  const grown = putOffBox(element, frame);
  if (grown) return frame.top > outer.bottom + 1 || frame.bottom < outer.top ? NOWHERE : overlap(grown, { ...outer, bottom: floorUnder(element) });
  if (frame.right - frame.left <= 1 && frame.bottom - frame.top <= 1) return NOWHERE;
  const cut = overlap(outer, frame);
  const [across, down] = [style.overflowX, style.overflowY].map((overflow) => (overflow === "visible" && !containsPaint(style) ? outer : cut));
  const room = { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
  if (!hasArea(room)) return NOWHERE;
  const reach = scrollReach(element, style);
  if (/auto|scroll/.test(style.overflowX)) Object.assign(room, { left: room.left - reach.left, right: room.right + reach.right });
  if (/auto|scroll/.test(style.overflowY)) Object.assign(room, { top: room.top - reach.top, bottom: room.bottom + reach.bottom });
  return room;
});

/**
 * Where its own clips and its ancestors let an element be seen.
 * @type {(element: Element) => Edges}
 */
const roomFor = remembering((element) => {
  const confiner = confinerOf(element);
  const isFixed = styleOf(element).position === "fixed";
  let room = confiner ? roomInside(confiner) : isFixed ? viewport() : pageRoom(document);
  for (let at = /** @type {Element | null} */ (element); at && at !== confiner; at = flatParent(at)) {
    const clip = ownClip(at);
    // Scrolling carries an ancestor's clip over what is fixed.
    if (clip && (at === element || !isFixed || !hasArea(clip))) room = overlap(room, clip);
    if (!confiner && isA(at, TOP_LAYER)) break;
  }
  return room;
});

/**
 * What scrolls an element's content, innermost first: each one's box, and how far it can be scrolled
 * towards each edge. A box that is not laid out yet counts, since its content will unfold.
 * @type {(element: Element) => {key: Element | Document, frame: Edges, reach: Edges}[]}
 */
const scrollportsAround = remembering((element) => {
  const port = (/** @type {Element | Document} */ key, /** @type {Edges} */ frame, /** @type {Edges} */ room) => {
    const [left, top, right, bottom] = [frame.left - room.left, frame.top - room.top, room.right - frame.right, room.bottom - frame.bottom].map((far) => Math.max(far, 0));
    return { key, frame, reach: { left, top, right, bottom } };
  };
  const confiner = confinerOf(element);
  const outer = confiner ? scrollportsAround(confiner) : styleOf(element).position === "fixed" ? [] : [port(document, viewport(), pageRoom(document))];
  return framesContent(element) ? [port(element, paddingBox(element), roomInside(element)), ...outer] : outer;
});

/**
 * The turn, scale and skew that the element and its ancestors apply, without any shift.
 * @param {Element} element
 */
function linearTransform(element) {
  let total = new DOMMatrix();
  for (const at of lineage(element)) {
    const { transform, rotate, scale, zoom } = styleOf(at);
    const own = new DOMMatrix().scale(Number(zoom) || 1);
    if (/^[-\d.]+deg$/.test(rotate)) own.rotateSelf(parseFloat(rotate));
    if (scale !== "none") own.scaleSelf(...scale.split(" ").slice(0, 2).map(Number));
    const { a, b, c, d } = own.multiply(new DOMMatrix(transform));
    total = new DOMMatrix([a, b, c, d, 0, 0]).multiply(total);
  }
  return total;
}
