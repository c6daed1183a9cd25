// What a style sheet shows only while the pointer is over something.
/* global WIDGETS, activity, isA, isVisible, lineage, remembering */
/* exported controlsOnHover, shownOnHover */
"use strict";

/**
 * A rule may show something on hover, or hide it otherwise.
 * @param {string} selector
 * @param {CSSStyleDeclaration} style
 * @returns {string[]} the selector as if the pointer were everywhere, if it does either
 */
function hoveredForms(selector, { display, visibility, opacity }) {
  const hides = display === "none" || visibility === "hidden" || opacity === "0";
  if (selector.includes(":not(:hover)")) return hides ? [selector.replaceAll(":not(:hover)", ":is(*)")] : [];
  return !hides && (display || visibility || opacity) ? [selector.replace(/(?<!\\):hover/g, ":is(*)")] : [];
}

/**
 * @param {CSSRuleList} rules
 * @param {string} outer the selector that these rules are nested in
 * @returns {string[]}
 */
function revealingSelectors(rules, outer) {
  return [...rules].flatMap((rule) => {
    const { selectorText, style, cssRules } = /** @type {Partial<CSSStyleRule>} */ (rule);
    const selector = selectorText?.replaceAll("&", () => `:is(${outer || "*"})`) ?? outer;
    const own = style && selector.includes(":hover") ? hoveredForms(selector, style) : [];
    return cssRules ? [...own, ...revealingSelectors(cssRules, selector)] : own;
  });
}

/** @param {CSSStyleSheet} sheet */
function hoverSelectorsOf(sheet) {
  try {
    return revealingSelectors(sheet.cssRules, "");
  } catch {
    return []; // Another site's sheet cannot be read.
  }
}

/** One selector for all that the pointer can show. */
const shownOnHover = remembering((/** @type {Document | ShadowRoot} */ root) => {
  const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(hoverSelectorsOf);
  return `:is(${selectors.join(", ")})`;
});

/**
 * The controls in an unseen element, if the pointer would show it.
 * @param {Element} element
 * @returns {Element[]}
 */
function controlsOnHover(element) {
  const controls = isA(element, WIDGETS) ? [element] : [...element.querySelectorAll(WIDGETS)];
  const root = activity.roots().find((at) => at === element.getRootNode());
  if (!controls.length || !root || isVisible(element) || !lineage(element).slice(1, 3).some(isVisible)) return [];
  return isA(element, shownOnHover(root)) ? controls : [];
}
