// This frame's DOM for the report: rrweb-snapshot's tree, with what that leaves out and without all that could act.
/* global WIDGETS, elementOf, frameIds, hasArea, hasOwnText, isA, isVisible, overlap, questions */
/* global shadowOf, tagOf, targetsFor, viewport */
"use strict";

/**
 * A node of rrweb-snapshot's. `aite` says what the viewer does with it.
 * @typedef {{tagName?: string, attributes: Record<string, any>, childNodes: Copy[], aite?: object, [field: string]: any}} Copy
 */

const rrweb = /** @type {any} */ (globalThis).rrwebSnapshot;
const COPY_ELEMENT = 2;
const LEFT_OUT = "script, noscript, base, meta, link:not([rel~=stylesheet i]), object, embed, source, track";
const LOADING_ATTRIBUTES = ["src", "srcset", "srcdoc", "sandbox", "csp", "loading", "poster", "ping", "autofocus", "nonce"];

/** @param {CSSStyleSheet} sheet */
function styleCopy(sheet) {
  const attributes = { _cssText: rrweb.stringifyStylesheet(sheet) ?? "" };
  return { type: COPY_ELEMENT, tagName: "style", attributes, childNodes: [], id: rrweb.genId() };
}

/** @param {HTMLCanvasElement} canvas */
function pictureOf(canvas) {
  try {
    return canvas.toDataURL();
  } catch {
    return undefined;
  }
}

/**
 * With no script a canvas shows nothing, so a picture stands for it.
 * @param {Element} element
 * @param {Copy} copy
 */
function disarm(element, copy) {
  const isImage = element instanceof HTMLImageElement;
  const picture = element instanceof HTMLCanvasElement ? pictureOf(element) : undefined;
  for (const name of LOADING_ATTRIBUTES) if (name !== "src" || !isImage) delete copy.attributes[name];
  if (isImage && element.currentSrc) copy.attributes.src = element.currentSrc;
  if (isA(element, "input[type=password i]") && copy.attributes.value) copy.attributes.value = "********";
  if (isA(element, "input") && !isA(element, ":checked")) delete copy.attributes.checked;
  if (isA(element, "audio, video")) delete copy.attributes.rr_mediaState;
  if (picture) Object.assign(copy, { tagName: "img", childNodes: [], attributes: { ...copy.attributes, src: picture } });
  if (picture || (isImage && element.srcset)) {
    const { width, height } = getComputedStyle(element);
    Object.assign(copy.attributes, { rr_width: width, rr_height: height });
  }
}

class Copier {
  mirror = rrweb.createMirror();
  /** @type {Element[]} */
  elements = [];

  /**
   * @param {Node} node
   * @returns {Copy}
   */
  copy(node) {
    const onSerialize = (/** @type {Node} */ each) => each instanceof Element && this.elements.push(each);
    const none = /(?!)/;
    return rrweb.serializeNodeWithId(node, {
      doc: document, mirror: this.mirror, blockClass: none, maskTextClass: none, maskInputOptions: { password: true }, slimDOMOptions: { comment: true }, onSerialize,
    });
  }

  /**
   * @param {Element} element
   * @param {object} facts
   */
  note(element, facts) {
    const copy = this.mirror.getMeta(element);
    if (copy) copy.aite = { ...copy.aite, ...facts };
  }

  /**
   * @param {Element} host
   * @param {Copy} copy
   */
  addShadow(host, copy) {
    const root = shadowOf(host);
    if (!root) return;
    const unseen = host.shadowRoot ? [] : [...root.childNodes].map((child) => this.copy(child)).filter(Boolean);
    copy.isShadowHost = true;
    for (const child of [...unseen, ...Array.from(root.adoptedStyleSheets, styleCopy)]) copy.childNodes.push(Object.assign(child, { isShadow: true }));
  }

  /** The list grows as closed roots are added. */
  complete() {
    for (const element of this.elements) {
      const copy = this.mirror.getMeta(element);
      if (isA(element, LEFT_OUT)) Object.assign(copy, { tagName: "template", attributes: { "data-was": tagOf(element) }, childNodes: [] });
      disarm(element, copy);
      this.addShadow(element, copy);
      if (isA(element, ":hover")) copy.attributes["aite-hover"] = "";
      if (isA(element, ":modal, :popover-open")) this.note(element, { raised: true });
      if (frameIds.has(element)) this.note(element, { frame: frameIds.get(element) });
    }
    this.mirror.getMeta(document.documentElement).childNodes.push(...Array.from(document.adoptedStyleSheets, styleCopy));
  }

  /**
   * For as long as there is time: controls before words, and what is in the window before the rest.
   * @param {number} until
   * @param {number} least
   */
  addTargets(until, least) {
    let named = 0;
    const rank = (/** @type {Element} */ at) => (hasArea(overlap(at.getBoundingClientRect(), viewport())) ? 0 : 2) + (isA(at, WIDGETS) ? 0 : 1);
    const worthy = this.elements.filter((at) => isA(at, `${WIDGETS}, img, [data-testid]`) || hasOwnText(at));
    for (const { element } of worthy.map((element) => ({ element, rank: rank(element) })).sort((a, b) => a.rank - b.rank)) {
      if (named >= least && performance.now() > until) return;
      if (!isVisible(element)) continue;
      this.note(element, { candidates: targetsFor(element) });
      named++;
    }
  }
}

/**
 * The tree comes as text: it may be nested too deep for the protocol.
 * @param {{marks: {handle: number, mark: string}[], namingMs: number, leastNamed: number}} question
 */
questions.snapshot = ({ marks, namingMs, leastNamed }) => {
  const copier = new Copier();
  const tree = copier.copy(document);
  copier.complete();
  for (const { handle, mark } of marks) {
    const element = elementOf(handle);
    if (element) copier.note(element, { mark });
  }
  copier.addTargets(performance.now() + namingMs, leastNamed);
  const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  return { url: location.href, width: innerWidth, height: innerHeight, isDark, tree: JSON.stringify(tree) };
};
