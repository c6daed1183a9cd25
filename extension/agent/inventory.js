// The `inventory` question: this frame's controls, and the writes that its markup offers, for `aite coverage`.
/* global attributeOf, elementOf, flatParent, isA, lineage, nameOf, questions, renderedText, roleOf, tagOf */
"use strict";

/**
 * @typedef {object} InventoryControl
 * @property {string} kind
 * @property {string} words
 * @property {string} [opens] the address of a link within the site
 * @property {{method: string, url: string}} [sends]
 * @property {boolean} shared it stands in the header, footer or menu around the page's own content
 * @property {boolean} meant the running command is about it
 */

/** @param {Element} control */
function surroundsContent(control) {
  const ancestors = lineage(control);
  const isContent = "main, article, dialog, [role=main], [role=article], [role=dialog]";
  return (
    !ancestors.some((element) => isA(element, isContent)) &&
    ancestors.some((element) => /^(banner|navigation|contentinfo)$/.test(roleOf(element)))
  );
}

/**
 * @param {Element} control
 * @returns {{method: string, url: string} | undefined}
 */
function writeOffered(control) {
  const sending = (/** @type {string} */ method, /** @type {string} */ address) => {
    const url = URL.parse(address || location.href, document.baseURI);
    return url?.origin === location.origin ? { method: method.toUpperCase(), url: url.href } : undefined;
  };
  const htmx = ["post", "put", "patch", "delete"].find((method) => attributeOf(control, `hx-${method}`) !== null);
  if (htmx) return sending(htmx, attributeOf(control, `hx-${htmx}`) ?? "");
  // Rails and Turbo post such a link, and name its method in the body.
  const linked = attributeOf(control, "data-turbo-method") ?? attributeOf(control, "data-method");
  if (control instanceof HTMLAnchorElement) return linked && !/^get$/i.test(linked) ? sending("post", control.href) : undefined;
  const form = control instanceof HTMLButtonElement || control instanceof HTMLInputElement ? control.form : null;
  if (!form || isA(control, "[type=button i], [type=reset i]")) return undefined;
  const own = (/** @type {string} */ name) => attributeOf(control, `form${name}`) ?? attributeOf(form, name) ?? "";
  return /^post$/i.test(own("method")) ? sending("post", own("action")) : undefined;
}

/**
 * @param {Element} control
 * @param {{kind?: string, words?: string}} item
 * @param {boolean} meant
 * @returns {InventoryControl}
 */
function inventoryEntry(control, { kind = "", words = "" }, meant) {
  const sends = writeOffered(control);
  const isLink = control instanceof HTMLAnchorElement && control.origin === location.origin && !isA(control, "[download]");
  return { kind, words, opens: isLink && !sends ? control.href : undefined, sends, shared: surroundsContent(control), meant };
}

/**
 * A command may aim at the words inside a control, or at its label.
 * @param {Element | null} element
 * @param {Map<Element, unknown>} controls
 * @returns {Element | undefined}
 */
function listedControlOf(element, controls) {
  if (!element || controls.has(element)) return element ?? undefined;
  if (element instanceof HTMLLabelElement && element.control && controls.has(element.control)) return element.control;
  return listedControlOf(flatParent(element), controls);
}

/**
 * Whatever an action is aimed at is a control, though nothing else may show that it is one.
 * @param {{handle: number, acts: boolean}} question
 */
questions.inventory = async ({ handle, acts }) => {
  const { items } = /** @type {{items: OutlineItem[]}} */ (await questions.outline({}));
  /** @type {Map<Element, {kind?: string, words?: string}>} */
  const controls = new Map();
  for (const item of items) {
    const element = item.handle && !item.wordless && elementOf(item.handle);
    if (element) controls.set(element, item);
  }
  const aimedAt = (handle && elementOf(handle)) || null;
  const meant = listedControlOf(aimedAt, controls) ?? (acts ? aimedAt : null);
  if (meant && !controls.has(meant)) {
    controls.set(meant, { kind: roleOf(meant) || tagOf(meant), words: nameOf(meant) || renderedText(meant) });
  }
  return { url: location.href, controls: [...controls].map(([control, item]) => inventoryEntry(control, item, control === meant)) };
};
