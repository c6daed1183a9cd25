// What lies under something else: behind a modal dialog, or buried under an opaque layer.
/* global CONTROLS, OVERLAYS, builtIn, collapse, confinerOf, faceOf, flatChildren, flatClosest, flatParent */
/* global forkOf, hasArea, holds, isA, isAriaHidden, isInert, isPaintedOver, isVisible, joinContent, labelsOf */
/* global linearTransform, lineage, overlap, paddingBox, queryAll, remembering, renderedText, roomFor */
/* global roomInside, scrollportsAround, styleOf, textBox, viewport */
/* exported isBehindModal, isBuried, unburiedText */
"use strict";

/** An opaque background, and the part of its box that it surely fills. @typedef {{node: Element, pseudo?: string, box: Edges}} Layer */

/** Native controls that pages draw a face over. */
const RESTYLED = "select, input:is([type=checkbox i], [type=radio i], [type=range i], [type=file i], [type=color i])";

/** @param {Element} element */
function isBehindModal(element) {
  if (isInert(element)) return true;
  const modals = queryAll("[aria-modal=true], [role=dialog], [role=alertdialog]").filter((at) => isVisible(at) && !isAriaHidden(at));
  if (modals.some((modal) => holds(modal, element))) return false;
  return modals.some((modal) => isAriaHidden(element) || isA(modal, "[aria-modal=true]"));
}

/**
 * @param {Edges} outer
 * @param {Edges} inner
 */
function spans(outer, inner) {
  return outer.left <= inner.left + 1 && outer.top <= inner.top + 1 && outer.right >= inner.right - 1 && outer.bottom >= inner.bottom - 1;
}

const boxOf = remembering((/** @type {Element} */ element) => element.getBoundingClientRect());

/** @param {CSSStyleDeclaration} style */
function isOutOfFlow({ position }) {
  return position === "absolute" || position === "fixed";
}

/** @param {CSSStyleDeclaration} style */
function hasOpaqueGround(style) {
  const isClear = (/** @type {string} */ colours) => /rgba|\//.test(colours);
  const isGradient = () => /^[\w-]+-gradient\(/.test(style.backgroundImage) && !isClear(style.backgroundImage) && style.backgroundRepeat === "repeat";
  return (!isClear(style.backgroundColor) || isGradient()) && /^(border|padding)-box$/.test(style.backgroundClip) && style.visibility === "visible";
}

/** @param {CSSStyleDeclaration} style */
function isDrawnWhole({ clipPath, filter, maskImage, mixBlendMode, opacity }) {
  return opacity === "1" && mixBlendMode === "normal" && clipPath === "none" && maskImage === "none" && !/opacity|blur|url/.test(filter);
}

/**
 * Where an element's ::before or ::after lies, if it is laid over the element.
 * @param {Element} element
 * @param {string} pseudo
 * @returns {Layer[]}
 */
function pseudoLayer(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (style.content === "none" || style.display === "none" || style.position !== "absolute") return [];
  if (!hasOpaqueGround(style) || !isDrawnWhole(style) || [style.transform, style.scale, style.translate, style.rotate].some((turn) => turn !== "none")) return [];
  const frame = paddingBox(element);
  const [left, top] = [frame.left + parseFloat(style.left) + parseFloat(style.marginLeft), frame.top + parseFloat(style.top) + parseFloat(style.marginTop)];
  const box = { left, top, right: left + parseFloat(style.width), bottom: top + parseFloat(style.height) };
  return [{ node: element, pseudo, box: overlap(box, roomInside(element)) }];
}

/** @type {(element: Element) => Layer[]} */
const layersOf = remembering((element) => {
  const style = styleOf(element);
  if (!(element instanceof HTMLElement) || element === document.documentElement || /^(inline|contents|none)$/.test(style.display)) return [];
  // The body's background is the window's, unless the root has one.
  const isGround = element === document.body && !hasOpaqueGround(styleOf(document.documentElement));
  const own = !isGround && hasOpaqueGround(style) ? [{ node: element, box: overlap(boxOf(element), roomFor(element)) }] : [];
  return style.position === "static" ? own : [...own, ...pseudoLayer(element, "::before"), ...pseudoLayer(element, "::after")];
});

/** @param {Element} element */
function takesUpRoom(element) {
  return hasArea(boxOf(element)) || (styleOf(element).display !== "none" && flatChildren(element).length > 0);
}

/** The children that may lie over another: all but those that keep to their own place in the flow. */
const straysIn = remembering((/** @type {Element} */ parent) => {
  const children = flatChildren(parent).filter((child) => child instanceof Element).filter(takesUpRoom);
  const meets = (/** @type {Element} */ child, /** @type {Element | undefined} */ other) =>
    other !== undefined && (hasArea(overlap(boxOf(child), boxOf(other))) || !hasArea(boxOf(other)));
  return children.filter((child, place) => isOutOfFlow(styleOf(child)) || !hasArea(boxOf(child)) || meets(child, children[place - 1]) || meets(child, children[place + 1]));
});

/**
 * The layers in an element that are large enough for one of these boxes.
 * @param {Element} element
 * @param {Edges[]} boxes
 * @returns {Layer[]}
 */
function layersWithin(element, boxes) {
  const own = boxOf(element);
  if (hasArea(own) ? !boxes.some((box) => spans(own, box)) : styleOf(element).display === "none") return [];
  const inner = flatChildren(element).flatMap((child) => (child instanceof Element ? layersWithin(child, boxes) : []));
  return [...layersOf(element), ...inner];
}

/**
 * What the browser's hit test finds in the middle of a box, or of the window if that is off it.
 * @param {Edges} box
 */
function stackAt(box) {
  const onScreen = overlap(box, viewport());
  const { left, top, right, bottom } = hasArea(onScreen) ? onScreen : viewport();
  return stackAtPoint(`${(left + right) / 2} ${(top + bottom) / 2}`);
}

const stackAtPoint = remembering((/** @type {string} */ point) => {
  const [x, y] = point.split(" ").map(Number);
  return document.elementsFromPoint(x, y);
});

/**
 * Slides and tabs' panels are laid out from one corner, or fill one box.
 * @param {Element} lower
 * @param {Element} upper
 */
function areStacked(lower, upper) {
  const [a, b] = [boxOf(lower), boxOf(upper)];
  return isOutOfFlow(styleOf(lower)) ? a.left === b.left && a.top === b.top : spans(a, b) && spans(b, a);
}

/**
 * Whether it was put up over the page, as a list, a tip or a toast is: it has something to say, and
 * is neither as large as its panel nor stacked with what it lies on.
 * @param {Element[]} branch down to the layer
 * @param {Element[]} under down to what it covers
 * @returns {boolean}
 */
function isPopUp(branch, under) {
  const floater = branch.findLast((at) => isOutOfFlow(styleOf(at)));
  if (!floater || (!builtIn(floater, "textContent")?.trim() && !floater.querySelector(`${CONTROLS}, img, svg`))) return false;
  const panel = confinerOf(floater);
  const fills = spans(boxOf(floater), panel ? paddingBox(panel) : viewport());
  return !under.some((at) => areStacked(at, floater)) && (!fills || isPopUp(branch.slice(0, branch.indexOf(floater)), under));
}

/**
 * All the places to which scrolling can bring a box.
 * @param {Edges} box
 * @param {{frame: Edges, reach: Edges}} scrollport
 * @returns {Edges}
 */
function sweep({ left, top, right, bottom }, { frame, reach }) {
  return overlap({ left: left - reach.right, top: top - reach.bottom, right: right + reach.left, bottom: bottom + reach.top }, frame);
}

/**
 * Whether no scrolling takes the box from under the layer.
 * @param {Layer} layer
 * @param {Element} holder the element that the box is, or is the text of
 * @param {Edges} box
 */
function staysUnder(layer, holder, box) {
  const [ours, theirs] = [scrollportsAround(layer.node), scrollportsAround(holder)];
  const sticks = lineage(holder).some((at) => styleOf(at).position === "sticky" && !holds(at, layer.node));
  let [cover, swept] = [layer.box, box];
  for (const port of theirs) {
    if (!ours.some(({ key }) => key === port.key)) swept = sticks ? port.frame : sweep(swept, port);
  }
  for (const { key, frame, reach } of ours) {
    if (theirs.some((port) => port.key === key) || key === layer.node) continue;
    cover = overlap({ left: cover.left + reach.left, top: cover.top + reach.top, right: cover.right - reach.right, bottom: cover.bottom - reach.bottom }, frame);
  }
  return spans(cover, swept);
}

/**
 * @param {Layer} layer
 * @param {Element | Text} node
 * @param {Element} holder
 * @param {Edges} box
 */
function isLidOver(layer, node, holder, box) {
  if (!staysUnder(layer, holder, box) || !isPaintedOver(layer, { node })) return false;
  const [branch, under] = forkOf(layer, { node }).branches;
  const isPlain = (/** @type {Element} */ at) => isDrawnWhole(styleOf(at)) && styleOf(at).position !== "sticky" && !isA(at, OVERLAYS);
  const { b, c } = linearTransform(layer.node);
  if (!branch.every(isPlain) || b || c || !layer.node.checkVisibility() || isPopUp(branch, under) || isRounded(layer, box)) return false;
  // Where the browser can tell their order, its word stands.
  const stack = layer.pseudo || !hasArea(overlap(box, viewport())) ? [] : stackAt(box);
  return !stack.slice(0, Math.max(stack.indexOf(layer.node), 0)).includes(holder);
}

/**
 * Whether it is a disc or an oval, round which some of the box would show.
 * @param {Layer} layer
 * @param {Edges} box
 */
function isRounded({ node, pseudo, box: own }, box) {
  const radius = getComputedStyle(node, pseudo).borderTopLeftRadius;
  const share = radius.endsWith("%") ? (0.3 * Math.min(parseFloat(radius), 50)) / 100 : 0;
  const [across, down] = [share * (own.right - own.left), share * (own.bottom - own.top)];
  return share > 0 && !spans({ left: own.left + across, top: own.top + down, right: own.right - across, bottom: own.bottom - down }, box);
}

/**
 * The layers that cover a node for good.
 * @param {Element | Text} node
 * @param {Element[]} suspects what lies somewhere else in the tree, and was hit over it
 * @returns {Layer[]}
 */
function lidsOver(node, suspects) {
  const holder = node instanceof Text ? flatParent(node) : node;
  if (!holder) return [];
  const box = node instanceof Text ? overlap(textBox(node), roomInside(holder)) : overlap(boxOf(holder), roomFor(holder));
  if (!hasArea(box)) return [];
  const around = lineage(flatParent(node));
  const boxes = [box];
  for (const port of scrollportsAround(holder)) boxes.push(sweep(boxes[boxes.length - 1], port));
  const others = [...around.flatMap(straysIn), ...suspects].filter((at) => !around.includes(at) && at !== node);
  const layers = [...around.flatMap(layersOf), ...others.flatMap((at) => layersWithin(at, boxes))];
  return layers.filter((layer) => isLidOver(layer, node, holder, box));
}

/** @type {(element: Element) => Element[]} */
const hitOver = remembering((element) => stackAt(boxOf(element)).filter((at) => !holds(at, element) && !holds(element, at)));

/**
 * An element's text, less what is covered for good.
 * @param {Element} element
 * @param {boolean} [probes] whether to ask the browser's hit test too, which is costly
 */
function unburiedText(element, probes = true) {
  const suspects = probes ? hitOver(element) : [];
  const isSeen = (/** @type {Text} */ node) => !lidsOver(node, suspects).some((lid) => !isOwnControl(lid.node, node));
  const textOf = (/** @type {Element} */ at) => (isA(at, "input, select") ? renderedText(at) : joinContent(at, textOf, isSeen));
  return collapse(textOf(element));
}

/**
 * A label is not covered by its own control.
 * @param {Element} lid
 * @param {Node} node
 */
function isOwnControl(lid, node) {
  const label = flatClosest(node instanceof Element ? node : flatParent(node), "label");
  return label instanceof HTMLLabelElement && label.control === lid;
}

/**
 * Nor is a control covered by its own face.
 * @param {Element} lid
 * @param {Element} control
 */
function isOwnFace(lid, control) {
  return isA(control, RESTYLED) && [flatParent(control), ...labelsOf(control)].some((at) => at && !isA(at, "body, form") && holds(at, lid));
}

/**
 * A part of it may be raised above what covers the rest.
 * @param {Element} element
 * @param {boolean} [probes] whether to ask the browser's hit test too, which is costly
 */
function isBuried(element, probes = true) {
  const face = faceOf(element) ?? element;
  const isCovered = hasArea(boxOf(face))
    ? lidsOver(face, probes ? hitOver(face) : []).some(({ node }) => !isOwnFace(node, element) && !isOwnControl(node, face))
    : renderedText(face) !== "";
  return isCovered && (isA(face, "input, select") || unburiedText(face, probes) === "");
}
