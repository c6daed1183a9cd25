// A form's fields hide the form's own members of the same name, even from this world. These read
// any element as if it had no <input name="matches">.
/* exported attributeOf, builtIn, childrenOf, encloses, isA, parentOf, tagOf */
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

/**
 * The same for one property, and several times as fast.
 * @param {object} prototype
 * @param {string} key
 * @returns {(node: Node) => any}
 */
function readerOf(prototype, key) {
  const read = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(prototype, key)?.get);
  return (node) => read.call(node);
}

/** @type {(element: Element) => string} */
const tagOf = readerOf(Element.prototype, "localName");
/** @type {(node: Node) => Node | null} */
const parentOf = readerOf(Node.prototype, "parentNode");
const [firstChildOf, nextSiblingOf] = ["firstChild", "nextSibling"].map((key) => readerOf(Node.prototype, key));

/**
 * @param {Node} parent
 * @returns {Node[]}
 */
function childrenOf(parent) {
  const children = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) children.push(child);
  return children;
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
