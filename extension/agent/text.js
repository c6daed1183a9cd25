// Text as it is rendered, and finding the innermost elements that have some.
/* global TOP_LAYER, builtIn, flatChildren, flatClosest, flatParent, generatedText, hasArea, isA, isShown */
/* global isVisible, lineage, overlap, pageRoom, paintsNothing, queryAll, remembering, roomInside, rootsUnder */
/* global lasting, queryOnce, styleOf, tagOf, textBox */
/* exported INPUT_BUTTONS, breaksText, buttonCaption, collapse, decoratedText, elementsWithText, foldCase */
/* exported hidesContent, isReadingAid, joinContent, languageOf, renderedChildren, renderedText, showsOwnText, skeleton */
/* exported textFits, textStarts, transformedText, withoutPictures */
"use strict";

/** @typedef {{by: string, value: string, partial?: boolean}} Form */

const INPUT_BUTTONS = "input[type=button i], input[type=submit i], input[type=reset i]";
const CODE = "script, style";
const HOLDS_NO_TEXT = new Set("textarea iframe canvas video audio object noscript title desc".split(" "));
/** Soft hyphens, zero-width spaces and direction marks. Joiners stay: they change what is drawn. */
const INVISIBLE_MARKS = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;

/** @param {string} text */
function collapse(text) {
  return text.replace(INVISIBLE_MARKS, "").replace(/[\s\u0085]+/g, " ").trim().normalize("NFC");
}

/**
 * Its words, without the emoji and flags that stand before or after them.
 * @param {string} text
 */
function withoutPictures(text) {
  const pictures = "(?:[\\p{Extended_Pictographic}\\p{Regional_Indicator}\\p{Emoji_Modifier}\\p{Co}\\p{Cf}\\s]|\\ufe0f)+";
  return collapse(text).replace(new RegExp(`^${pictures}|${pictures}$`, "gu"), "");
}

/** @param {string} text */
function foldCase(text) {
  return text.toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

/** @type {WeakMap<Form, (text: string) => boolean>} */
const formTests = new WeakMap();

/**
 * @param {Form} form
 * @param {string} text collapsed
 */
function textFits(form, text) {
  let test = formTests.get(form);
  if (!test) {
    const wanted = form.partial ? foldCase(collapse(form.value)) : collapse(form.value);
    test = form.partial ? (found) => foldCase(found).includes(wanted) : (found) => found === wanted;
    formTests.set(form, test);
  }
  return test(text);
}

/**
 * @param {Text} node
 * @param {Element} parent
 */
function transformedText(node, parent) {
  const transform = styleOf(parent).textTransform;
  if (transform === "none") return node.data;
  const language = /^(tr|az|lt|el)\b/i.exec(languageOf(parent))?.[0] ?? "en";
  if (transform === "uppercase") return node.data.toLocaleUpperCase(language);
  if (transform === "lowercase") return node.data.toLocaleLowerCase(language);
  if (transform !== "capitalize") return node.data;
  const inline = (/** @type {Node | null} */ at) => !(at instanceof Element) || styleOf(at).display === "inline";
  const before = node.previousSibling ?? (inline(parent) ? parent.previousSibling : null);
  const lead = (inline(before) && before?.textContent?.slice(-1)) || " ";
  return (lead + node.data).replace(/(?<=[^\p{L}\p{N}\p{M}'’_])\p{L}/gu, (letter) => letter.toUpperCase()).slice(1);
}

/** @param {Element} element */
function languageOf(element) {
  return flatClosest(element, "[lang]")?.getAttribute("lang") ?? "";
}

/** @param {Element} element */
function paintsText(element) {
  const style = styleOf(element);
  if (style.visibility !== "visible" || style.fontSize === "0px") return false;
  if (element instanceof SVGElement && style.fill === "none" && style.stroke === "none") return false;
  if (!/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.webkitTextFillColor)) return true;
  return style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px";
}

/**
 * Transparent letters show when a background is cut to their shape.
 * @param {Element} element
 */
function showsOwnText(element) {
  const style = styleOf(element);
  if (paintsText(element)) return true;
  return style.visibility === "visible" && lineage(element).some((at) => styleOf(at).backgroundClip.includes("text"));
}

/** @param {Element} element */
function hidesContent(element) {
  const style = styleOf(element);
  if (style.display === "none" || style.opacity === "0" || paintsNothing(element)) return true;
  if (style.overflow === "visible" || style.display === "inline") return false;
  const { width, height } = element.getBoundingClientRect();
  if (width === 0 || height === 0 || (width <= 1 && height <= 1)) return !isVisible(element);
  return false;
}

/**
 * The children that take part in layout.
 * @param {Element} element
 * @returns {Node[]}
 */
function renderedChildren(element) {
  if (HOLDS_NO_TEXT.has(tagOf(element)) || styleOf(element).contentVisibility === "hidden") return [];
  const children = flatChildren(element);
  if (!(element instanceof HTMLDetailsElement) || element.open) return children;
  return children.filter((child) => child.nodeName === "SUMMARY").slice(0, 1);
}

/**
 * Ruby stands over the line, and is no part of its words.
 * @param {Element} element
 */
function isReadingAid(element) {
  return tagOf(element) === "rt" || styleOf(element).display.startsWith("ruby-text");
}

/** @param {Element} element */
function breaksText(element) {
  return tagOf(element) === "br" || !/^(inline|contents|ruby)/.test(styleOf(element).display);
}

/**
 * Whether a part of a visible element lies outside what is shown of it, as a carousel's other
 * slides do. What an ellipsis stands for is still read.
 * @param {Text | Element} part
 * @param {Element} element
 */
function isOutOfSight(part, element) {
  const keepsPlace = part instanceof Text ? !styleOf(element).textIndent.startsWith("-") : styleOf(part).position === "static" && styleOf(part).transform === "none";
  if (keepsPlace && roomInside(element) === pageRoom(document)) return false;
  if (part instanceof Text ? hasArea(overlap(textBox(part), roomInside(element))) : isVisible(part)) return false;
  if (!/[^\s\p{Cf}\p{M}]/u.test(builtIn(part, "textContent") ?? "") || !isVisible(element) || flatClosest(element, "select")) return false;
  if (part instanceof Element) return isShown(part) && !isElided(element) && !part.querySelector(TOP_LAYER);
  return !isElided(element);
}

/** @param {Element} element */
function isElided(element) {
  return lineage(element).some((at) => styleOf(at).textOverflow === "ellipsis" || styleOf(at).webkitLineClamp !== "none");
}

/**
 * @param {Element} element
 * @param {(child: Element) => string} textOfChild
 * @param {(node: Text) => boolean} [counts]
 */
function joinContent(element, textOfChild, counts = () => true) {
  let text = "";
  for (const child of renderedChildren(element)) {
    if (child instanceof Text) {
      const shows = !child.data.trim() || (showsOwnText(element) && !isOutOfSight(child, element) && counts(child));
      text += shows ? transformedText(child, element) : "";
    } else if (child instanceof Element && !hidesContent(child) && !isReadingAid(child)) {
      const inner = isOutOfSight(child, element) ? "" : textOfChild(child);
      text += breaksText(child) ? ` ${inner} ` : inner;
    }
  }
  return text;
}

/** @param {HTMLInputElement} input */
function buttonCaption(input) {
  const usual = { submit: "Submit", reset: "Reset" }[input.type] ?? "";
  return input.hasAttribute("value") ? input.value : usual;
}

/** @type {(element: Element) => string} */
const rawText = remembering((element) => {
  if (element instanceof HTMLInputElement) {
    return isA(element, INPUT_BUTTONS) ? transformedText(new Text(buttonCaption(element)), element) : "";
  }
  if (element instanceof HTMLSelectElement && !element.multiple && element.size < 2) {
    return element.selectedOptions[0]?.label ?? "";
  }
  return joinContent(element, rawText);
});

const renderedText = remembering((/** @type {Element} */ element) => collapse(rawText(element)));

/**
 * Text with everything removed that rendering could change, for a quick first comparison.
 * @param {string} text
 */
function skeleton(text) {
  if (/^[\t-~]*$/.test(text)) return text.replace(/\s+/g, "").toLowerCase();
  return foldCase(text).normalize("NFD").replace(/[\s\p{M}\p{Cf}\u0085]+/gu, "");
}

/**
 * @param {string} piece
 * @param {string} wanted
 */
function leadsInto(piece, wanted) {
  for (let at = piece.indexOf(wanted[0]); at >= 0; at = piece.indexOf(wanted[0], at + 1)) {
    if (wanted.startsWith(piece.slice(at, at + wanted.length))) return true;
  }
  return false;
}

/**
 * Text nodes in which the wanted text could begin. Only these need their style looked at.
 * @param {Form} form
 * @returns {Text[]}
 */
function textStarts(form) {
  const wanted = skeleton(form.value);
  const starts = shownPieces(document).filter(({ piece }) => (form.partial ? leadsInto(piece, wanted) : wanted.startsWith(piece)));
  return starts.map(({ node }) => node);
}

/** @type {WeakMap<Text, {data: string, piece: string}>} */
const knownPieces = new WeakMap();

/** @param {Text} node */
function pieceOf(node) {
  const { data } = node;
  let known = knownPieces.get(node);
  if (known?.data !== data) knownPieces.set(node, (known = { data, piece: skeleton(data) }));
  return known.piece;
}

/** Every text node that has a skeleton, but for those of scripts and style sheets. */
const textPieces = lasting((/** @type {(Document | ShadowRoot)[]} */ roots) => {
  const pieces = [];
  const code = new Set(queryAll(CODE).flatMap((element) => [...element.childNodes]));
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = /** @type {Text} */ (walker.nextNode()); node; node = /** @type {Text} */ (walker.nextNode())) {
      const piece = !code.has(node) && pieceOf(node);
      if (piece) pieces.push({ node, piece });
    }
  }
  return pieces;
});

/** Code is long, and hardly ever shown. */
const shownPieces = remembering((/** @type {Document} */ top) => {
  const code = queryAll(CODE).filter((element) => element.checkVisibility()).flatMap((element) => [...element.childNodes]);
  return textPieces(rootsUnder(top)).concat(code.filter((node) => node instanceof Text).map((node) => ({ node, piece: pieceOf(node) })).filter(({ piece }) => piece));
});

/**
 * Whether its text is surely longer than this, found without reading all of a long list.
 * @param {Element} element
 * @param {number} longest
 * @returns {boolean}
 */
function outgrows(element, longest) {
  for (const child of element instanceof HTMLSelectElement ? [] : renderedChildren(element)) {
    if (!(child instanceof Element) || hidesContent(child) || isReadingAid(child) || isOutOfSight(child, element)) continue;
    if (outgrows(child, longest) || (longest -= renderedText(child).length) < 0) return true;
  }
  return false;
}

/**
 * @param {Element | null} start
 * @param {Form} form
 * @returns {Element | null}
 */
function climbToText(start, form) {
  const longest = form.partial ? Infinity : collapse(form.value).length;
  for (let at = start; at; at = flatParent(at)) {
    if (hidesContent(at) || (!form.partial && outgrows(at, longest))) return null;
    const text = renderedText(at);
    if (text.length > longest) return null;
    if (!textFits(form, text)) continue;
    const isPart = tagOf(at) === "slot" || flatClosest(at, "option, optgroup");
    if (!isPart || (tagOf(at) !== "slot" && isVisible(at))) return at;
  }
  return null;
}

/**
 * @param {Element} element
 * @returns {string[]} what its style sheet writes before it and after it
 */
function generatedAround(element) {
  return ["::before", "::after"].map((pseudo) => generatedText(element, pseudo, true));
}

/** Its text with all that style sheets add. @type {(element: Element) => string} */
const decoratedText = remembering((element) => {
  const [before, after] = generatedAround(element);
  return before + (isA(element, "input, select") ? rawText(element) : joinContent(element, decoratedText)) + after;
});

/**
 * The elements at and under this one that are laid out.
 * @param {Node | null} top
 * @returns {Element[]}
 */
function laidOutFrom(top) {
  if (!(top instanceof Element)) return [];
  if (Element.prototype.checkVisibility.call(top)) return [top, ...flatChildren(top).flatMap(laidOutFrom)];
  return styleOf(top).display === "contents" ? flatChildren(top).flatMap(laidOutFrom) : [];
}

/**
 * @param {Form} form
 * @param {Element[]} scopes
 */
function elementsWithGeneratedText(form, scopes) {
  return (scopes.length ? scopes : [document.documentElement]).flatMap(laidOutFrom).flatMap((element) => {
    const parts = element instanceof HTMLElement ? generatedAround(element).map(collapse) : [];
    if (parts.some((part) => part && textFits(form, part))) return element;
    const isPiece = parts.some((part) => part && skeleton(form.value).includes(skeleton(part)));
    const around = isPiece ? lineage(element).slice(0, 3) : [];
    return around.find((at) => textFits(form, collapse(decoratedText(at)))) ?? [];
  });
}

/**
 * The innermost elements with this text, visible or not.
 * @param {Form} form
 * @param {Element[]} [scopes] matches outside these may be left out
 * @returns {Element[]}
 */
function elementsWithText(form, scopes = []) {
  const starts = [...textStarts(form).map(flatParent), ...queryOnce(INPUT_BUTTONS)];
  const found = new Set([...new Set(starts)].flatMap((start) => climbToText(start, form) ?? []));
  // Asking every element's style is costly, so it is the last resort.
  if (![...found].some(isVisible)) elementsWithGeneratedText(form, scopes).forEach((element) => found.add(element));
  for (const element of [...found]) {
    for (const ancestor of lineage(element).slice(1)) found.delete(ancestor);
  }
  return [...found];
}
