// The `outline` question: this frame's headings, text and controls in reading order, for `aite look`.
/* global LONGEST_NAME, TICKS, WIDGETS, attributeOf, breaksText, builtIn, collapse, elementOf, faceOf */
/* global flatParent, frameIds, handleOf, hasOwnText, hidesContent, holds, isA, isDisabled, isEditingHost */
/* global isPlainWord, isTextField, isVisible, lineage, markedForms, nameOf, openness, queryAll, questions */
/* global renderedChildren, renderedText, roleOf, showsOwnText, styleOf, tagOf, textOrValue, tickState */
/* global ariaOf, controlsOnHover, drawnValue, isAriaHidden, refusedFields, transformedText */
"use strict";

/**
 * One of: a run of `text`; a `heading`; a child `frame`; controls that show while `hovering`; or an element's `handle`, with its `words`,
 * its `kind`, and what else there is to know of it.
 * @typedef {object} OutlineItem
 * @property {string} [text]
 * @property {string} [heading]
 * @property {string} [frame]
 * @property {{kind: string, words: string}[]} [hovering]
 * @property {number} [handle]
 * @property {string} [kind]
 * @property {string} [words]
 * @property {boolean} [wordless] text to check, so its target must not quote it
 * @property {string} [value]
 * @property {string} [href]
 * @property {true} [acts] a link that is marked, or placed, as a command
 * @property {string[]} [options]
 * @property {string[]} [states]
 */

const OUTLINE_ITEM_LIMIT = 5000;
const TEXT_RUN_LENGTH = 160;
const LISTED_OPTIONS = 12;
const MODALS = "dialog:modal, [aria-modal=true]";
const GAUGES = "progress, meter, [role=progressbar][aria-valuenow], [role=meter]";
const POPUPS = "[role=listbox], [role=menu]";

/**
 * Whether the pointer takes such a shape as it reaches this element.
 * @param {Element} element
 * @param {RegExp} shapes
 */
function turnsPointer(element, shapes) {
  const parent = flatParent(element);
  return shapes.test(styleOf(element).cursor) && !(parent && shapes.test(styleOf(parent).cursor));
}

/** @param {Element} element */
function isDraggable(element) {
  return isA(element, "[draggable=true]") || turnsPointer(element, /^(move|grab)$/);
}

/**
 * A cell that turns into a field when it is used.
 * @param {Element} element
 */
function invitesEditing(element) {
  if (isA(element, "[ondblclick], [role=gridcell][aria-readonly=false]")) return true;
  return hasOwnText(element) && (isA(element, ":is(td, [role=gridcell])[tabindex='0']") || turnsPointer(element, /^cell$/));
}

/** @param {Element} element */
function isOperable(element) {
  if (isA(element, "textarea[aria-hidden=true]")) return false;
  if (isA(element, WIDGETS) || isEditingHost(element)) return true;
  if (isA(element, GAUGES)) return !isAriaHidden(element);
  if (isA(element, "label, html, body")) return false;
  if (invitesEditing(element)) return !element.querySelector(WIDGETS);
  if (!turnsPointer(element, /^pointer$/) && !isA(element, "[onclick]") && !isDraggable(element)) return false;
  // A mere wrapper of controls adds nothing to them.
  const inner = [...element.querySelectorAll(WIDGETS)];
  return !inner.length || inner.map(renderedText).join(" ").trim() !== renderedText(element);
}

/**
 * Short text that a check is likely to be about, and that has something to find it by.
 * @param {Element} element
 */
function isReading(element) {
  if (!hasOwnText(element) || element.querySelector(WIDGETS)) return false;
  const text = renderedText(element);
  if (!text || text.length > LONGEST_NAME) return false;
  if (markedForms(element).length || /^(status|alert)$/.test(roleOf(element))) return true;
  return /\d/.test(text) && [...builtIn(element, "classList")].some(isPlainWord);
}

/**
 * The browser's own bubble, which a person sees when a form will not go, is no part of the page.
 * @param {Element} control
 */
function formState(control) {
  const isField = control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement || control instanceof HTMLSelectElement;
  if (!isField || !control.willValidate) return "";
  if (isA(control, ":invalid:focus") && (refusedFields.has(control) || isA(control, ":user-invalid"))) return "stops its form";
  return control.validity.valueMissing ? "required" : "";
}

/**
 * @param {Element} control
 * @returns {string[]}
 */
function notableStates(control) {
  const tick = isA(control, TICKS) ? tickState(control) : "";
  const said = (/** @type {string} */ name) => (attributeOf(control, `aria-${name}`) === "true" ? name : "");
  const password = isA(control, "input[type=password i]");
  return [
    isDisabled(control) ? "disabled" : isA(control, ".disabled") ? "greyed only by its class .disabled" : "",
    isDraggable(control) ? "draggable" : "",
    invitesEditing(control) ? "may be editable" : "",
    tick,
    ...openness(control),
    ...["selected", "invalid"].map(said),
    formState(control),
    password ? (textOrValue(control) ? "password, filled" : "password") : "",
    isA(control, "input[type=file i]") ? "takes an upload" : "",
  ].filter(Boolean);
}

/**
 * A row's own link leads it. Those that trail its words do something to it.
 * @param {Element} link
 */
function trailsItsRow(link) {
  const row = link.closest("tr, li, [role=row], [role=listitem]");
  if (!row) return false;
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let isLed = false;
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (!/[\p{L}\p{N}]/u.test(text.nodeValue ?? "") || link.contains(text)) continue;
    if (link.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_PRECEDING) isLed = true;
    else if (!text.parentElement?.closest("a, button")) return false;
  }
  return isLed;
}

/**
 * Rails, Turbo, htmx and their like name a link's method or question in an attribute.
 * @param {HTMLAnchorElement} link
 */
function isCommand(link) {
  const marks = /(^|[-:])(method|confirm|post|put|patch|delete|download)$/;
  const isMarked = [...link.attributes].some(({ name, value }) => marks.test(name) && value.toLowerCase() !== "get");
  return isMarked || link.relList.contains("nofollow") || roleOf(link) === "button" || trailsItsRow(link);
}

/**
 * A password's value never leaves the page.
 * @param {Element} control
 * @returns {string | null} null if it is not of a kind that holds one
 */
function heldValue(control) {
  if (isA(control, "input[type=password i]")) return "";
  const isNative = isTextField(control) || isEditingHost(control) || isA(control, "select, progress, meter");
  const drawn = isA(control, "[role=combobox], [role=slider]") ? drawnValue(control) : null;
  return drawn ?? (isNative ? textOrValue(control) : ariaOf(control, "aria-valuenow"));
}

/**
 * @param {Element} control
 * @returns {OutlineItem}
 */
function controlItem(control) {
  const value = heldValue(control);
  const link = control instanceof HTMLAnchorElement ? control : null;
  const options = control instanceof HTMLSelectElement ? [...control.options].map((option) => option.label) : [];
  return {
    handle: handleOf(control),
    kind: roleOf(control) || tagOf(control),
    words: nameOf(control) || (value !== null ? (attributeOf(control, "placeholder") ?? "") : renderedText(control)),
    value: value ?? "",
    href: link?.origin === location.origin ? link.href.slice(link.origin.length) : (link?.href ?? ""),
    acts: (link && isCommand(link)) || undefined,
    options: options.length > LISTED_OPTIONS ? [...options.slice(0, LISTED_OPTIONS), "…"] : options,
    states: notableStates(control),
  };
}

/**
 * Stars and currency signs do. Separators and the private characters of icon fonts do not.
 * @param {string} text
 */
function saysSomething(text) {
  return /[\p{L}\p{N}\p{S}]/u.test(text.replace(/[|<>^~`]/g, ""));
}

class Outliner {
  /** @type {OutlineItem[]} */
  items = [];
  /** The blocks of text since the last item. */
  blocks = [""];

  /** @param {OutlineItem} [item] */
  add(item) {
    const text = this.blocks.map(collapse).filter(saysSomething).join(" | ");
    if (text) this.items.push({ text });
    if (item) this.items.push(item);
    this.blocks = [""];
  }

  /** @param {Element[]} controls */
  addHovering(controls) {
    if (!controls.length) return;
    this.add();
    const hovering = controls.map((control) => ({
      kind: roleOf(control) || tagOf(control),
      words: nameOf(control) || collapse(builtIn(control, "textContent") ?? ""),
    }));
    const last = this.items.at(-1);
    if (last?.hovering) last.hovering.push(...hovering);
    else this.add({ hovering });
  }

  endBlock() {
    if (this.blocks.join("").length > TEXT_RUN_LENGTH) this.add();
    else if (this.blocks.at(-1)?.trim()) this.blocks.push("");
    else this.blocks[this.blocks.length - 1] = "";
  }

  /**
   * @param {Element} element
   * @param {boolean} said its words are already in an item
   */
  visitChildren(element, said) {
    for (const child of renderedChildren(element)) {
      if (this.items.length >= OUTLINE_ITEM_LIMIT) return;
      if (child instanceof Element) this.visit(child, said);
      else if (child instanceof Text && !said && showsOwnText(element) && (!child.data.trim() || isVisible(element))) {
        this.blocks[this.blocks.length - 1] += transformedText(child, element);
      }
    }
  }

  /**
   * @param {Element} element
   * @param {boolean} said
   * @returns {boolean} whether an item now has its words
   */
  describe(element, said) {
    if (frameIds.has(element)) {
      if (isVisible(element)) this.add({ frame: frameIds.get(element) });
    } else if (isOperable(element) && faceOf(element) && (!said || isA(element, WIDGETS))) {
      const item = controlItem(element);
      const text = renderedText(element);
      this.add(item);
      return isTextField(element) || isEditingHost(element) || (text.length <= LONGEST_NAME && `${item.words} ${item.value}`.includes(text));
    } else if (said || !isVisible(element)) {
      return said;
    } else if (roleOf(element) === "heading" && renderedText(element)) {
      this.add({ heading: renderedText(element) });
      return true;
    } else if (element instanceof HTMLLabelElement && element.control && faceOf(element.control)) {
      return true;
    } else if (isA(element, "img, [role=img]") && !isAriaHidden(element) && nameOf(element)) {
      this.blocks[this.blocks.length - 1] += ` (img: ${nameOf(element)}) `;
      return true;
    } else if (isReading(element)) {
      this.add({ handle: handleOf(element), kind: "text", words: renderedText(element), wordless: true });
      return true;
    }
    return said;
  }

  /**
   * @param {Element} element
   * @param {boolean} said
   */
  visit(element, said) {
    if (hidesContent(element)) {
      const worksUnseen = isA(element, "input, textarea, [role=textbox]") && (faceOf(element) || isA(element, "[type=file i]"));
      const faced = worksUnseen ? [element] : [...element.querySelectorAll("input:is([type=checkbox i], [type=radio i])")].filter(faceOf);
      for (const control of faced) this.add(controlItem(control));
      return faced.length ? undefined : this.addHovering(controlsOnHover(element));
    }
    if (styleOf(element).visibility === "hidden" && controlsOnHover(element).length) return this.addHovering(controlsOnHover(element));
    const isRow = isA(element, "tr, [role=row]");
    if (isRow) this.add();
    if (breaksText(element)) this.endBlock();
    const inner = this.describe(element, said);
    if (!(element instanceof HTMLSelectElement)) this.visitChildren(element, inner);
    if (isRow) this.add();
    if (breaksText(element)) this.endBlock();
  }
}

/** @param {Element} layer */
function dimsPage(layer) {
  const { position, backgroundColor, opacity } = styleOf(layer);
  const { width, height } = layer.getBoundingClientRect();
  const isTinted = /(,|\/) 0\.\d+\)$/.test(backgroundColor) || (Number(opacity) < 1 && !/^rgba\(.*, 0\)$/.test(backgroundColor));
  return position === "fixed" && isTinted && width > 0.95 * innerWidth && height > 0.95 * innerHeight;
}

/**
 * A dialog that does not say that it is modal: controls on, or over, a tinted layer that is fixed over the whole page.
 * @returns {Element | undefined}
 */
function dimmingLayer() {
  const hasControls = (/** @type {Element} */ at) => [...at.querySelectorAll(WIDGETS)].some(isVisible);
  const layer = document.elementsFromPoint(1, 1).flatMap(lineage).find(dimsPage);
  if (!layer || hasControls(layer)) return layer;
  const isOver = (/** @type {Element} */ at) => {
    const { x, y, width, height } = at.getBoundingClientRect();
    return holds(at, document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20)));
  };
  const stack = document.elementsFromPoint(innerWidth / 2, innerHeight / 3);
  const above = stack.slice(0, Math.max(stack.indexOf(layer), 0)).filter((at) => !holds(at, layer));
  return queryAll("dialog[open], [role=dialog], [role=alertdialog]").filter(isVisible).findLast(isOver) ?? above.findLast(hasControls);
}

/**
 * A dropdown inside a dialog often keeps its list at the end of the page.
 * @param {Element} modal
 */
function popupsOver(modal) {
  return queryAll(POPUPS).filter((popup) => {
    const { x, y, width, height } = popup.getBoundingClientRect();
    const uppermost = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20));
    return !holds(modal, popup) && isVisible(popup) && uppermost !== null && holds(popup, uppermost);
  });
}

/**
 * With no handle, an open modal dialog stands for the page, since nothing else can be used.
 * @param {{handle?: number}} question
 */
questions.outline = ({ handle }) => {
  const modal = handle ? undefined : (queryAll(MODALS).filter(isVisible).at(-1) ?? dimmingLayer());
  const top = handle ? elementOf(handle) : (modal ?? document.body);
  const outliner = new Outliner();
  if (top) outliner.visit(top, false);
  for (const popup of modal ? popupsOver(modal) : []) outliner.visit(popup, false);
  outliner.add();
  const { items } = outliner;
  return { url: location.href, title: document.title, modal: Boolean(modal), cut: items.length >= OUTLINE_ITEM_LIMIT, items };
};
