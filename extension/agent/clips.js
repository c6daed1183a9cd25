// What an element's own style leaves of it and its content: clips, masks, filters and turns.
/* global NOWHERE, flatParent, hasArea, isA, overlap, remembering, styleOf, tagOf */
/* exported ownClip, paintsNothing */
"use strict";

const NEVER_DRAWN = new Set(["defs", "symbol", "clipPath", "mask", "marker", "pattern"]);
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** A sum such as calc(100% - 4px) is one length. */
const LENGTHS = /calc\([^()]*\)|-?[\d.]+(?:e[-+]?\d+)?(?:px|%)?/g;

/**
 * @param {string} length as it is computed
 * @param {number} whole what 100% stands for
 * @returns {number}
 */
function pixelsOf(length, whole) {
  /** @type {string[]} */
  const terms = length.replace(/([-+]) /g, "$1").match(/[-+]?[\d.]+(?:e[-+]?\d+)?%?/g) ?? [];
  return terms.reduce((sum, term) => sum + parseFloat(term) * (term.endsWith("%") ? whole / 100 : 1), 0);
}

/**
 * The bounds of a clip-path's shape, from the element's top left corner.
 * @param {string} clipPath
 * @param {number} width
 * @param {number} height
 * @returns {Edges}
 */
function boundsOfShape(clipPath, width, height) {
  const [, shape, inside = ""] = /^(\w+)\((.*?)(?: round .*)?\)$/.exec(clipPath) ?? [];
  /** @type {string[]} */
  const lengths = inside.match(LENGTHS) ?? [];
  if (/^(circle|ellipse)\(0(px|%)?[ )]/.test(clipPath)) return NOWHERE;
  if (/\b(min|max|clamp)\(/.test(inside) || !lengths.length) return EVERYWHERE;
  if (shape === "inset") {
    const [top, right = top, bottom = top, left = right] = lengths;
    return { left: pixelsOf(left, width), top: pixelsOf(top, height), right: width - pixelsOf(right, width), bottom: height - pixelsOf(bottom, height) };
  }
  if (shape !== "polygon") return EVERYWHERE;
  const [xs, ys] = [width, height].map((whole, axis) => lengths.filter((_, place) => place % 2 === axis).map((at) => pixelsOf(at, whole)));
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {number} width
 * @param {number} height
 * @returns {Edges}
 */
function boundsOfClip({ clip, position }, width, height) {
  if (clip === "auto" || !/absolute|fixed/.test(position)) return EVERYWHERE;
  const [top, right, bottom, left] = clip.slice(5).split(",").map(parseFloat);
  return { left: left || 0, top: top || 0, right: isNaN(right) ? width : right, bottom: isNaN(bottom) ? height : bottom };
}

/** @param {CSSStyleDeclaration} style */
function isMaskedAway({ maskImage, maskMode, maskSize }) {
  if (maskImage === "none") return false;
  if (maskSize.split(", ").every((size) => /(^| )0(px|%)/.test(size))) return true;
  const colours = maskImage.includes("url(") ? [] : (maskImage.match(/\b(rgba?|color|oklab|oklch|lab|lch)\([^()]*\)/g) ?? []);
  const letsNothingThrough = (/** @type {string} */ colour) => /^rgba.*, 0\)$|\/ 0\)$/.test(colour) || (maskMode === "luminance" && colour === "rgb(0, 0, 0)");
  return colours.length > 0 && colours.every(letsNothingThrough);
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

/**
 * Pages write 0.01 or 0.0001 where they mean none, but want the thing drawn ahead of time. A native
 * control is kept so under its styled face, and is used there.
 * @param {Element} element
 */
function isFadedAway(element) {
  const { filter, opacity } = styleOf(element);
  const strength = Number(opacity) * Number(/opacity\(([^)]*)\)/.exec(filter)?.[1] ?? 1);
  return strength <= 0.01 && opacity !== "0" && !isA(element, "input, select, textarea");
}

/**
 * What its clip, clip-path and mask leave, in the window's coordinates.
 * @param {Element} element
 * @returns {Edges | null}
 */
function cutOf(element) {
  const style = styleOf(element);
  if (style.clip === "auto" && style.clipPath === "none" && style.maskImage === "none") return null;
  const box = element.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = element instanceof HTMLElement ? element : { offsetWidth: box.width, offsetHeight: box.height };
  const masked = element instanceof HTMLElement && style.maskImage !== "none" && style.maskClip !== "no-clip";
  const shape = overlap(boundsOfShape(style.clipPath, width, height), boundsOfClip(style, width, height));
  const { left, top, right, bottom } = masked ? overlap(shape, { left: 0, top: 0, right: width, bottom: height }) : shape;
  if (isMaskedAway(style) || !hasArea({ left, top, right, bottom })) return NOWHERE;
  const isAsLaidOut = element instanceof HTMLElement && style.transform === "none" && Math.abs(box.width - width) + Math.abs(box.height - height) < 2;
  return isAsLaidOut ? { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom } : null;
}

/**
 * Where its own style lets an element and its content be drawn: null for anywhere.
 * @type {(element: Element) => Edges | null}
 */
const ownClip = remembering((element) => {
  if (styleOf(element).display === "contents") return null;
  if (element instanceof SVGElement && NEVER_DRAWN.has(tagOf(element))) return NOWHERE;
  return isFadedAway(element) || facesAway(element) ? NOWHERE : cutOf(element);
});

/** @param {Element} element */
function paintsNothing(element) {
  return ownClip(element) === NOWHERE;
}
