// Where secrets are on the screen, so that they can be blacked out of a screenshot.
/* global attributeOf, generatedText, hasArea, isA, isTextField, overlap, queryAll, questions, rootsUnder */
/* global skeleton, styleOf, textOrValue, viewport */
"use strict";

/**
 * The boxes of every run of text that spells a secret, though it be split among elements.
 * @param {Document | ShadowRoot} root
 * @param {string[]} secrets as skeletons
 * @returns {DOMRect[]}
 */
function secretTextBoxes(root, secrets) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  /** @type {{node: Text, start: number, end: number}[]} */
  const pieces = [];
  let whole = "";
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (node.parentElement && styleOf(node.parentElement).display === "none") continue;
    const start = whole.length;
    whole += skeleton(node.data);
    pieces.push({ node, start, end: whole.length });
  }
  return secrets.flatMap((secret) => {
    const boxes = [];
    for (let at = whole.indexOf(secret); at >= 0; at = whole.indexOf(secret, at + secret.length)) {
      const touched = pieces.filter(({ start, end }) => start < at + secret.length && end > at);
      boxes.push(...touched.flatMap(({ node, start }) => pieceBoxes(node, at - start, at + secret.length - start)));
    }
    return boxes;
  });
}

/**
 * @param {Text} node
 * @param {number} from counted in the node's skeleton
 * @param {number} to
 * @returns {DOMRect[]}
 */
function pieceBoxes(node, from, to) {
  const range = document.createRange();
  range.selectNodeContents(node);
  let [offset, counted] = [0, 0];
  for (const character of node.data) {
    if (counted <= from) range.setStart(node, offset);
    offset += character.length;
    counted += skeleton(character).length;
    if (counted < to) continue;
    range.setEnd(node, offset);
    break;
  }
  return [...range.getClientRects()];
}

/**
 * Everything that shows words which are not text nodes.
 * @param {Element} element
 */
function paintedWords(element) {
  const attributes = ["placeholder", "alt"].map((name) => attributeOf(element, name) ?? "");
  const isField = isA(element, "input:not([type=password i]), textarea, select");
  const generated = ["::before", "::after"].map((pseudo) => generatedText(element, pseudo));
  return skeleton([...attributes, ...generated, isField ? textOrValue(element) : ""].join(" "));
}

/** aite searches these for the encoded forms of a secret, which are too many to list. */
questions.words = () => {
  const pieces = [];
  for (const root of rootsUnder(document)) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
      if (!/^(script|style)$/.test(node.parentElement?.localName ?? "")) pieces.push(node.data);
    }
  }
  for (const field of queryAll("input:not([type=password i]), textarea")) pieces.push(isTextField(field) ? `\n${field.value}` : "");
  return { words: pieces.join("") };
};

/** @param {{spellings: string[], everywhere?: boolean}} question */
questions.secrets = ({ spellings, everywhere }) => {
  const secrets = [...new Set(spellings.map(skeleton))].filter(Boolean);
  const onScreen = (/** @type {DOMRect} */ box) => hasArea(everywhere ? box : overlap(box, viewport()));
  const painting = queryAll("*").filter((element) => {
    const words = onScreen(element.getBoundingClientRect()) ? paintedWords(element) : "";
    return words && secrets.some((secret) => words.includes(secret));
  });
  const boxes = [
    ...rootsUnder(document).flatMap((root) => secretTextBoxes(root, secrets)),
    ...painting.map((element) => element.getBoundingClientRect()),
  ];
  return { boxes: boxes.filter(onScreen).map(({ x, y, width, height }) => ({ x, y, width, height })) };
};
