// The page as one flat tree across shadow roots, and numbers that stand for its elements.
/* global attributeOf, childrenOf, closedRootOf, encloses, isA, parentOf, tagOf */
/* exported elementOf, flatChildren, flatClosest, flatParent, focusedElement, forgetPage, handleOf, holds */
/* exported inDocumentOrder, lineage, probeShadow, referencedBy, remembering, shadowOf, styleOf */
"use strict";

const MAY_HOST_SHADOW = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** Facts that hold until the page next runs. @type {Map<Function, Map<any, any>>} */
const pageFacts = new Map();

function forgetPage() {
  pageFacts.clear();
}

/**
 * Wraps a function of one node, so that it runs once for each node until forgetPage().
 * @template K, V
 * @param {(key: K) => V} compute
 * @returns {(key: K) => V}
 */
function remembering(compute) {
  return (key) => {
    let known = pageFacts.get(compute);
    if (!known) pageFacts.set(compute, (known = new Map()));
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

const styleOf = remembering((/** @type {Element} */ element) => getComputedStyle(element));

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
function probeShadow(element) {
  const tag = tagOf(element);
  if (!MAY_HOST_SHADOW.has(tag) && !tag.includes("-")) return null;
  return element.shadowRoot ?? closedRootOf(element);
}

const shadowOf = remembering(probeShadow);

/** assignedSlot is null for a closed root, so its slots are asked instead. */
const slotsByNode = remembering((/** @type {ShadowRoot} */ root) => {
  /** @type {Map<Node, Element>} */
  const slots = new Map();
  for (const slot of root.querySelectorAll("slot")) {
    for (const node of slot.assignedNodes?.() ?? []) slots.set(node, slot);
  }
  return slots;
});

/**
 * @param {Node} node
 * @returns {Element | null}
 */
function flatParent(node) {
  const parent = parentOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const shadow = shadowOf(parent);
  return (shadow && slotsByNode(shadow).get(node)) ?? parent;
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
function flatChildren(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : childrenOf(shadowOf(element) ?? element);
}

/**
 * The element itself, then its ancestors.
 * @param {Element | null} element
 * @returns {Element[]}
 */
function lineage(element) {
  const chain = [];
  for (let at = element; at; at = flatParent(at)) chain.push(at);
  return chain;
}

/**
 * @param {Element | null} element
 * @param {string} selector
 * @returns {Element | null}
 */
function flatClosest(element, selector) {
  return lineage(element).find((at) => isA(at, selector)) ?? null;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
function holds(outer, inner) {
  return encloses(outer, inner) || lineage(inner).includes(outer);
}

const placesIn = remembering(
  (/** @type {Element} */ parent) => new Map(flatChildren(parent).map((child, at) => [child, at])),
);

/**
 * @param {Iterable<Element>} elements
 * @returns {Element[]}
 */
function inDocumentOrder(elements) {
  const unique = [...new Set(elements)];
  if (unique.length < 2) return unique;
  const paths = unique.map((element) => {
    const chain = lineage(element).reverse();
    return { element, path: chain.slice(1).map((at, up) => placesIn(chain[up]).get(at) ?? 0) };
  });
  paths.sort(({ path: a }, { path: b }) => {
    const fork = a.findIndex((place, depth) => place !== b[depth]);
    return fork < 0 || fork >= b.length ? a.length - b.length : a[fork] - b[fork];
  });
  return paths.map(({ element }) => element);
}

/**
 * Elements named by an attribute that lists ids.
 * @param {Element} element
 * @param {string} attribute
 * @returns {Element[]}
 */
function referencedBy(element, attribute) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const ids = attributeOf(element, attribute)?.trim().split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}

/** @returns {Element | null} */
function focusedElement() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}

/** @type {WeakMap<Element, number>} */
const handles = new WeakMap();
/** @type {WeakRef<Element>[]} */
const handled = [];

/** @param {Element} element */
function handleOf(element) {
  let handle = handles.get(element);
  if (!handle) handles.set(element, (handle = handled.push(new WeakRef(element))));
  return handle;
}

/**
 * @param {number} handle
 * @returns {Element | null} null once it has left the page
 */
function elementOf(handle) {
  const element = handled[handle - 1]?.deref();
  return element?.isConnected ? element : null;
}
