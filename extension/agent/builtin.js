// A form's fields hide the form's own members of the same name, even from this world. These read
// any element as if it had no <input name="matches">.
/* exported attributeOf, builtIn, encloses, isA, tagOf */
"use strict";

/**
 * @template {Node} N
 * @template {keyof N} K
 * @param {N} node
 * @param {K} key
 * @returns {N[K]}
 */
function builtIn(node, key) {
  return node instanceof HTMLFormElement ? Reflect.get(HTMLFormElement.prototype, key, node) : node[key];
}

/** @param {Element} element */
function tagOf(element) {
  return builtIn(element, "localName");
}

/**
 * @param {Element} element
 * @param {string} selector
 */
function isA(element, selector) {
  return Element.prototype.matches.call(element, selector);
}

/**
 * @param {Element} element
 * @param {string} name
 */
function attributeOf(element, name) {
  return Element.prototype.getAttribute.call(element, name);
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
function encloses(outer, inner) {
  return Node.prototype.contains.call(outer, inner);
}
