// The visible elements of this frame for which every form of a target holds.
/* global attributeOf, browserNameOf, candidatesForRole, canonicalRole, collapse, decoratedText */
/* global elementsWithLabel, elementsWithText, faceOf, focusedElement, hasName, isAriaHidden, isVisible */
/* global nameOf, queryAll, renderedText, roleOf, rootsUnder, scopesOfText, skeleton, textFits */
/* exported FORM_SOURCES, TEST_ID_ATTRIBUTES, isDecoration, matchForms, testIdOf */
"use strict";

const TEST_ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const MOST_ASKED = 3;

/**
 * @param {Element} element
 * @returns {string | null}
 */
function testIdOf(element) {
  const attribute = TEST_ID_ATTRIBUTES.find((name) => element.hasAttribute(name));
  return attribute ? attributeOf(element, attribute) : null;
}

/**
 * @param {string} path
 * @param {Element[]} scopes where a relative path starts
 * @returns {Element[]}
 */
function elementsAtPath(path, scopes) {
  // A shadow root cannot be the context node, but a path from the top of its child stays inside it.
  const tops = rootsUnder(document).flatMap((root) => (root === document ? root : (root.firstElementChild ?? [])));
  const starts = scopes.length && /^\(*\s*\./.test(path) ? scopes : tops;
  return starts.flatMap((start) => {
    const found = document.evaluate(path, start, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const nodes = Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at));
    return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
  });
}

/**
 * An icon that is hidden from screen readers, and has no name, is not one of the page's pictures.
 * @param {Element} element
 */
function isDecoration(element) {
  return isAriaHidden(element) && (roleOf(element) === "img" ? nameOf(element) === "" : !isVisible(element) && attributeOf(element, "aria-hidden") === "true");
}

/** Forms that can be tested on one element. @type {Record<string, (element: Element, form: Form) => boolean>} */
const FORM_TESTS = {
  role: (element, form) => roleOf(element) === canonicalRole(form.value) && !isDecoration(element),
  testid: (element, form) => testIdOf(element) === form.value,
  name: hasName,
  text: (element, form) => textFits(form, renderedText(element)) || (renderedText(element).length < 500 && textFits(form, collapse(decoratedText(element)))),
  placeholder: (element, form) => {
    const placeholder = attributeOf(element, "placeholder") ?? attributeOf(element, "aria-placeholder");
    return placeholder !== null && textFits(form, collapse(placeholder));
  },
};

/**
 * Where to start looking for each form, the most selective first.
 * @type {Record<string, (form: Form, counts: (element: Element) => boolean, scopes: Element[]) => Element[]>}
 */
const FORM_SOURCES = {
  focus: () => [focusedElement() ?? document.documentElement],
  scope: (form) => scopesOfText(form.value, new Map()).filter((scope) => scope !== document.documentElement),
  css: (form) => queryAll(form.value),
  xpath: (form, _, scopes) => elementsAtPath(form.value, scopes),
  label: elementsWithLabel,
  testid: () => queryAll(TEST_ID_ATTRIBUTES.map((name) => `[${name}]`).join(",")),
  placeholder: () => queryAll("[placeholder], [aria-placeholder]"),
  role: (form) => candidatesForRole(canonicalRole(form.value)),
  name: () => queryAll("*").filter(roleOf),
  text: (form, _, scopes) => elementsWithText(form, scopes),
};

/**
 * @param {Form[]} forms
 * @param {object} [options]
 * @param {Element[]} [options.scopes]
 * @param {(element: Element) => boolean} [options.counts] the default is being visible
 * @returns {Element[]} in no particular order
 */
function matchForms(forms, { scopes = [], counts = (element) => faceOf(element) !== null } = {}) {
  const order = Object.keys(FORM_SOURCES);
  const [first, ...rest] = [...forms].sort((a, b) => order.indexOf(a.by) - order.indexOf(b.by));
  let found = FORM_SOURCES[first.by](first, counts, scopes);
  for (const form of first.by in FORM_TESTS ? [first, ...rest] : rest) {
    const listed = form.by in FORM_TESTS ? null : new Set(FORM_SOURCES[form.by](form, counts, scopes));
    found = found.filter((element) => (listed ? listed.has(element) : FORM_TESTS[form.by](element, form)));
  }
  found = found.filter(counts);
  if (!forms.some(({ by }) => by === "role")) return found;
  // A page hides its clones and its backdrop from screen readers. They count only if nothing else does.
  const exposed = found.filter((element) => !isAriaHidden(element));
  return exposed.length ? exposed : found.length ? found : namedByBrowser(forms, { scopes, counts });
}

/**
 * The few elements whose name is nearly the wanted one, if the browser gives them exactly that.
 * @param {Form[]} forms
 * @param {{scopes: Element[], counts: (element: Element) => boolean}} options
 * @returns {Element[]}
 */
function namedByBrowser(forms, options) {
  const name = forms.find(({ by, value }) => by === "name" && value);
  if (!name) return [];
  const wanted = skeleton(name.value);
  const isNear = (/** @type {string} */ own) => own.includes(wanted) || wanted.includes(own);
  const counts = (/** @type {Element} */ at) => isNear(skeleton(nameOf(at))) && options.counts(at);
  const near = matchForms(forms.filter((form) => form !== name), { ...options, counts });
  const gap = (/** @type {Element} */ at) => Math.abs(skeleton(nameOf(at)).length - wanted.length);
  return near.sort((a, b) => gap(a) - gap(b)).slice(0, MOST_ASKED).filter((at) => textFits(name, browserNameOf(at)));
}
