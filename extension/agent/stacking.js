// Which of two things is painted over the other, by CSS 2's appendix E. The browser's hit test
// answers only for what is on the screen and takes the pointer.
/* global TOP_LAYER, flatChildren, flatParent, isA, lineage, makesBlockForFixed, styleOf */
/* exported forkOf, isPaintedOver */
"use strict";

/**
 * An element, a text node, or with `pseudo` the ::before or ::after of an element.
 * @typedef {{node: Element | Text, pseudo?: string}} Painted
 */
/**
 * One box on the way down from a common ancestor. `isItem` says that its parent is a flex or grid box.
 * @typedef {{style: CSSStyleDeclaration, isItem: boolean, isTop: boolean}} Tier
 */

/** @param {Element | null} parent */
function laysOutItems(parent) {
  return /flex|grid/.test(lineage(parent).map((at) => styleOf(at).display).find((display) => display !== "contents") ?? "");
}

/**
 * The nearest element that holds both, and the elements under it that lead to each, outermost first.
 * @param {Painted} a
 * @param {Painted} b
 */
function forkOf(a, b) {
  const [ours, theirs] = [a, b].map(({ node }) => lineage(node instanceof Text ? flatParent(node) : node).reverse());
  const parting = ours.findIndex((at, depth) => at !== theirs[depth]);
  const shared = parting < 0 ? ours.length : parting;
  return { common: ours[shared - 1], branches: [ours.slice(shared), theirs.slice(shared)] };
}

/**
 * @param {Element[]} branch
 * @param {Painted} end
 * @returns {Tier[]}
 */
function tiersOf(branch, { node, pseudo }) {
  const tiers = branch.map((at) => ({ style: styleOf(at), isItem: laysOutItems(flatParent(at)), isTop: isA(at, TOP_LAYER) }));
  if (pseudo && node instanceof Element) tiers.push({ style: getComputedStyle(node, pseudo), isItem: laysOutItems(node), isTop: false });
  return tiers.filter(({ style }) => style.display !== "contents");
}

/** @param {Tier} tier */
function hasOwnDepth({ style, isItem }) {
  return style.zIndex !== "auto" && (isItem || style.position !== "static");
}

/** @param {Tier} tier */
function isStackingContext(tier) {
  const { clipPath, isolation, maskImage, mixBlendMode, opacity, position, willChange } = tier.style;
  if (hasOwnDepth(tier) || /fixed|sticky/.test(position) || makesBlockForFixed(tier.style)) return true;
  return opacity !== "1" || isolation === "isolate" || mixBlendMode !== "normal" || clipPath !== "none" || maskImage !== "none" || willChange.includes("opacity");
}

/**
 * Its z-index among the common ancestor's layers; -0.5 for what is in the flow, under those of 0.
 * @param {Tier[]} tiers
 */
function depthOf(tiers) {
  if (tiers.some(({ isTop }) => isTop)) return Infinity;
  const context = tiers.find(isStackingContext);
  if (context) return hasOwnDepth(context) ? Number(context.style.zIndex) : 0;
  return tiers.some(({ style }) => style.position !== "static") ? 0 : -0.5;
}

/**
 * @param {Element} common
 * @param {Element[]} branch
 * @param {Painted} end
 * @returns {[number, number]} its `order`, and its place among the children
 */
function turnAmong(common, [child], { node, pseudo }) {
  const order = child && laysOutItems(common) ? Number(styleOf(child).order) : 0;
  if (!child && pseudo) return [0, pseudo === "::before" ? -1 : Infinity];
  return [order, flatChildren(common).indexOf(child ?? node)];
}

/**
 * Whether the background of `layer` is painted after `thing`.
 * @param {Painted} layer
 * @param {Painted} thing
 */
function isPaintedOver(layer, thing) {
  const { common, branches } = forkOf(layer, thing);
  const [ours, theirs] = [tiersOf(branches[0], layer), tiersOf(branches[1], thing)];
  if (styleOf(common).transformStyle === "preserve-3d") return false;
  if (!ours.length) return depthOf(theirs) <= -1 && !tiersOf([common], { node: common }).some(isStackingContext);
  if (depthOf(ours) !== depthOf(theirs)) return depthOf(ours) > depthOf(theirs);
  // In the flow, all text lies over the backgrounds of blocks. Only what is painted as one piece is in turn with it.
  if (depthOf(ours) === -0.5 && !ours.some(({ style, isItem }) => isItem || style.display.startsWith("inline"))) return false;
  const [[order, place], [otherOrder, otherPlace]] = [turnAmong(common, branches[0], layer), turnAmong(common, branches[1], thing)];
  return order === otherOrder ? place > otherPlace : order > otherOrder;
}
