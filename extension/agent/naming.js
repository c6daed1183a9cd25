// Targets that a script could use for an element, best first. aite proves one unique across frames.
/* global BOUNDARIES, CONTROLS, FIELDS, HEADINGS, NAMED_CONTAINERS, attributeOf, builtIn, collapse, elementOf */
/* global flatClosest, flatParent, frameOwners, handleOf, hasOwnText, hidesContent, holds, isA, isTextField */
/* global isVisible, labelTexts, lineage, lookAlike, nameOf, questions, renderedChildren, renderedText, roleOf */
/* global searchFrame, sectionUnder, tagOf, testIdOf */
/* exported LONGEST_NAME, isPlainWord, markedForms, matchesHere, plainestForms, targetsFor */
"use strict";

/** @typedef {{forms: Form[], within?: {text: string} | {target: Target}}} Target */

const LONGEST_NAME = 80;
const ENOUGH_UNIQUE_TARGETS = 3;
const CLOSE_ANCESTORS = 4;
const ANCHORS_PER_ANCESTOR = 3;
const LANDMARK_ROLES = /^(alertdialog|dialog|menu|listbox|navigation|banner|main|contentinfo|complementary|form|tablist)$/;
const BARS = "nav, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar]";
/** Classes that say how an element looks or stands just now, not what it is. */
const PASSING_CLASSES = /^((is|has|tw|ng)-.*|active|visible|hidden|open|opened|show|selected|focus|focused|hover|disabled|loading|expanded|collapsed|muted|ui|fluid|(full|half)-width|(d|flex|text|align|justify)-(flex|block|inline|left|right|center|start|end))$/;

/**
 * Whether an id or a class was written by a person, and so is likely to be there tomorrow.
 * @param {string | null} word
 * @returns {word is string}
 */
function isPlainWord(word) {
  return /^[A-Za-z][A-Za-z_-]*\d?$/.test(word ?? "") && !/^(css|sc|jsx|radix|headlessui|mui)-|[-_]\d$/.test(word ?? "");
}

/**
 * @param {Element} element
 * @returns {string[]} the most particular first
 */
function lastingClasses(element) {
  return [...builtIn(element, "classList")].filter((word) => isPlainWord(word) && !PASSING_CLASSES.test(word)).reverse();
}

/**
 * Counts, sizes, hashes and dates change from one day to the next.
 * @param {string} words
 */
function isPassingText(words) {
  return /^([\d.,]+( ?\S{1,3})?|(?=.*\d)[\da-f]{7,}|now|.* ago)$/.test(words);
}

/**
 * Long words are cut at a space and matched in part.
 * @param {string} by
 * @param {string} words
 * @returns {Form[]} none if there are no words to use
 */
function wordedForm(by, words) {
  // Icon fonts draw private characters, which nobody can read or type.
  const [readable = ""] = words.split(/\p{Co}/u).map(collapse).filter(Boolean);
  if (readable === words && words.length <= LONGEST_NAME) return words ? [{ by, value: words }] : [];
  const value = readable.length > LONGEST_NAME ? readable.slice(0, readable.lastIndexOf(" ", LONGEST_NAME / 2) + 1) : readable;
  return value ? [{ by, value: value.trim(), partial: true }] : [];
}

/**
 * @param {Element} element
 * @returns {Form[][]} what says nothing of its words
 */
function markedForms(element) {
  const testId = testIdOf(element);
  const id = attributeOf(element, "id");
  return [
    ...(testId ? [[{ by: "testid", value: testId }]] : []),
    ...(isPlainWord(id) ? [[{ by: "css", value: `#${id}` }]] : []),
  ];
}

/**
 * @param {Element} element
 * @returns {Form[][]}
 */
function describingForms(element) {
  const role = roleOf(element);
  const name = role && !/^(none|generic)$/.test(role) ? wordedForm("name", nameOf(element)) : [];
  const marks = markedForms(element);
  // A styled dropdown with no label is known by the words on its face.
  const face = isA(element, "[role=combobox]:not(input, select)") ? wordedForm("text", anchorWords(element, null)[0] ?? "") : [];
  return [
    name.length ? [{ by: "role", value: role }, ...name] : [],
    isA(element, FIELDS) ? wordedForm("label", labelTexts(element)[0] ?? "") : wordedForm("text", renderedText(element)),
    ...marks.filter(([form]) => form.by === "testid"),
    wordedForm("placeholder", collapse(attributeOf(element, "placeholder") ?? "")),
    ...marks.filter(([form]) => form.by === "css"),
    face.length ? [{ by: "role", value: role }, ...face] : [],
    face,
  ].filter((forms) => forms.length);
}

/**
 * A way to describe an element that needs neither its layout nor a search. Long words are not used,
 * since a secret that was cut in two could not be masked.
 * @param {Element} element
 * @returns {Form[]}
 */
function plainestForms(element) {
  const whole = (/** @type {string} */ by, words = "") => (words.length > LONGEST_NAME ? [] : wordedForm(by, words));
  const role = roleOf(element);
  const name = role && !/^(none|generic)$/.test(role) ? whole("name", nameOf(element)) : [];
  if (name.length) return [{ by: "role", value: role }, ...name];
  const label = isA(element, FIELDS) ? whole("label", labelTexts(element)[0]) : [];
  if (label.length) return label;
  return markedForms(element)[0] ?? (/^(alert|status)$/.test(role) ? [{ by: "role", value: role }] : []);
}

/**
 * A link by where it leads, less the ids in its query.
 * @param {Element} element
 * @returns {Form[][]}
 */
function addressForms(element) {
  const href = isA(element, "a") ? (attributeOf(element, "href") ?? "") : "";
  return /^[^#?"\\]{2,80}$/.test(href) ? [[{ by: "css", value: `a[href="${href}"]` }]] : [];
}

/**
 * A button that shows only an icon, by that icon.
 * @param {Element} element
 * @returns {Form[][]}
 */
function iconForms(element) {
  const icon = renderedText(element) ? null : element.querySelector(":scope > :is(i, span, svg)[class]");
  const words = icon ? lastingClasses(icon).slice(0, 1) : [];
  return words.map((word) => [{ by: "css", value: `${CSS.escape(tagOf(element))}:has(> .${word})` }]);
}

/**
 * For an element with no words or marks of its own.
 * @param {Element} element
 * @returns {Form[][]}
 */
function structuralForms(element) {
  const tag = CSS.escape(tagOf(element));
  const name = attributeOf(element, "name");
  const role = roleOf(element);
  const bySelector = (/** @type {string} */ value) => [{ by: "css", value }];
  const byName = isPlainWord(name) ? [bySelector(`${tag}[name=${name}]`)] : [];
  const byLooks = [...lastingClasses(element).map((word) => bySelector(`${tag}.${word}`)), ...iconForms(element)];
  const byRole = role && !/^(none|generic)$/.test(role) ? [[{ by: "role", value: role }]] : [];
  // A field's classes say how it looks or stands. A button's or a text's often say what it is.
  return isA(element, `${FIELDS}, progress, meter, [role=progressbar]`) && byRole.length ? [...byName, ...byRole] : [...byName, ...byLooks, ...byRole];
}

/**
 * A path from the nearest ancestor with a plain id. In a shadow root it can only name the tag.
 * @param {Element} element
 * @returns {string}
 */
function pathTo(element) {
  const id = attributeOf(element, "id");
  const parent = builtIn(element, "parentElement");
  const step = element instanceof HTMLElement ? tagOf(element) : `*[local-name()='${tagOf(element)}']`;
  if (isPlainWord(id)) return `//*[@id='${id}']`;
  if (!parent) return element === document.documentElement ? `/${step}` : `//${step}`;
  const peers = [...builtIn(parent, "children")].filter((other) => tagOf(other) === tagOf(element));
  return `${pathTo(parent)}/${step}${peers.length > 1 ? `[${peers.indexOf(element) + 1}]` : ""}`;
}

/**
 * Another link of the same bar, which says nothing of which one this is.
 * @param {Element} other
 * @param {Element} element
 */
function isPeerLink(other, element) {
  const links = "a[href], [role=link], [role=tab], [role^=menuitem]";
  if (!isA(other, links) || !isA(element, links) || holds(other, element)) return false;
  const bar = flatClosest(other, BARS);
  const classes = builtIn(other, "classList");
  if (bar && holds(bar, element) && flatClosest(other, "tr, [role=row]") === null) return true;
  return flatParent(other) === flatParent(element) && classes.length > 0 && lookAlike(other, element) && !flatClosest(other, "tr, li");
}

/**
 * The first few runs of text in a container that are not part of the element.
 * @param {Element} container
 * @param {Element | null} element
 * @returns {string[]}
 */
function anchorWords(container, element) {
  /** @type {string[]} */
  const words = [];
  const isUsable = (/** @type {string} */ text) => text.length <= LONGEST_NAME && /[\p{L}\p{N}]/u.test(text);
  /** @type {Node[]} */
  const pending = [container];
  for (let at; words.length < ANCHORS_PER_ANCESTOR && (at = pending.shift()); ) {
    if (at instanceof Text && isUsable(collapse(at.data))) words.push(collapse(at.data));
    if (!(at instanceof Element) || at === element || hidesContent(at) || isA(at, "button, [role=button], select, textarea")) continue;
    if (element && isPeerLink(at, element)) continue;
    const isApart = !element || !holds(at, element);
    const text = hasOwnText(at) && isApart ? renderedText(at) : "";
    if (text && isUsable(text)) words.push(text);
    else pending.unshift(...renderedChildren(at));
  }
  // A number names a row, as an order's does, but elsewhere it counts something.
  return words.filter((text) => !isPassingText(text) || (/^\d/.test(text) && isA(container, "tr, li, [role=row]")));
}

/**
 * A record whose name stands only in one of its fields: as its first value, or as its label.
 * @param {Element} container
 * @returns {Form[][]}
 */
function fieldNamedForms(container) {
  const tag = CSS.escape(tagOf(container));
  return [...container.querySelectorAll(":scope > input, :scope > * > input")].slice(0, ANCHORS_PER_ANCESTOR).flatMap((field) =>
    ["aria-label", "value"].flatMap((name) => {
      const words = attributeOf(field, name) ?? "";
      const inner = `input[${name}="${words}"]`;
      const path = flatParent(field) === container ? `> ${inner}` : `> * > ${inner}`;
      const isName = /^[^"\\\n]{1,80}$/.test(words) && /\p{L}/u.test(words) && isTextField(field) && isVisible(field);
      return isName && !isA(field, "[type=password i]") ? [[{ by: "css", value: `${tag}:has(${path})` }]] : [];
    }),
  );
}

/**
 * Where several headings share a container, the one over the element says more than the container's name.
 * @param {Element} element
 * @param {Element} container
 */
function headingOver(element, container) {
  const headings = [...builtIn(container, "children")].filter((child) => isA(child, HEADINGS));
  const heading = headings.findLast((at) => sectionUnder(at)?.some((part) => part !== at && holds(part, element)));
  return heading ? renderedText(heading) : "";
}

/**
 * Ways to say where the element is, nearest first.
 * @param {Element} element
 * @returns {Generator<NonNullable<Target["within"]>>}
 */
function* scopesAround(element) {
  const offered = new Set();
  for (const [height, container] of lineage(element).slice(1).entries()) {
    if (container === document.body) return;
    const role = roleOf(container);
    const heading = headingOver(element, container);
    if (heading && heading.length <= LONGEST_NAME) yield { text: heading };
    const name = isA(container, NAMED_CONTAINERS) ? nameOf(container) : "";
    if (name && name.length <= LONGEST_NAME) yield { text: name };
    if (LANDMARK_ROLES.test(role)) yield { target: { forms: [{ by: "role", value: role }] } };
    // Words from far away may find the element today, but they do not say which one is meant.
    const isClose = height < CLOSE_ANCESTORS || isA(container, BOUNDARIES);
    for (const text of isClose && offered.size < 2 * ANCHORS_PER_ANCESTOR ? anchorWords(container, element) : []) {
      if (!offered.has(text)) yield { text };
      offered.add(text);
    }
    for (const forms of markedForms(container)) yield { target: { forms } };
  }
}

/**
 * Poorer ways than words, but better than counting.
 * @param {Element} element
 * @returns {Generator<NonNullable<Target["within"]>>}
 */
function* structuralScopes(element) {
  const close = lineage(element).slice(1, 1 + CLOSE_ANCESTORS);
  for (const forms of close.flatMap(fieldNamedForms)) yield { target: { forms } };
  for (const word of close.flatMap((container) => lastingClasses(container).slice(0, 2))) {
    yield { target: { forms: [{ by: "css", value: `.${word}` }] } };
  }
}

/**
 * @param {Target} target
 * @returns {Element[]}
 */
function matchesHere({ forms, within }) {
  if (!within) return searchFrame({ forms, files: true }).matches;
  if ("text" in within) return searchFrame({ forms, anchor: within.text, files: true }).matches;
  return searchFrame({ forms, scopes: matchesHere(within.target).map(handleOf), files: true }).matches;
}

/**
 * @param {Element} element
 * @param {boolean} wordless leave out its words, which a check is about to judge
 * @returns {Generator<Target>}
 */
function* possibleTargets(element, wordless) {
  const described = wordless ? markedForms(element) : describingForms(element);
  const structural = structuralForms(element);
  const [best] = [...described, ...structural].filter((forms) => findsIt({ forms }, element));
  const addressed = wordless ? [] : addressForms(element);
  // A link that shows only a count has other words tomorrow.
  for (const forms of /^\d+$/.test(renderedText(element)) && !flatClosest(element, `${BARS}, tr, li`) ? addressed : []) yield { forms };
  for (const forms of described) yield { forms };
  for (const forms of described.length ? [] : structural) yield { forms };
  for (const within of best ? scopesAround(element) : []) yield { forms: best, within };
  for (const forms of addressed) yield { forms };
  for (const within of best ? structuralScopes(element) : []) yield { forms: best, within };
  for (const forms of described.length ? [] : iconForms(element)) {
    for (const within of scopesAround(element)) yield { forms, within };
  }
  // One of many readings that only its place could tell apart is a name after all.
  for (const forms of wordless && !isPassingText(renderedText(element)) ? describingForms(element) : []) yield { forms };
}

/**
 * Whether the target finds the element, or the words inside it, a click on which is a click on it.
 * @param {Target} target
 * @param {Element} element
 * @returns {{match: Element, alone: boolean} | undefined}
 */
function findsIt(target, element) {
  const matches = matchesHere(target);
  const isItsWords = (/** @type {Element} */ at) =>
    target.forms[0].by === "text" && holds(element, at) && !holds(element, flatParent(flatClosest(at, CONTROLS) ?? element));
  const match = matches.find((at) => at === element) ?? matches.find(isItsWords);
  return match && { match, alone: matches.length === 1 };
}

/**
 * `unique` find only the element in this frame. Failing those, `counted` needs an `index:`.
 * Each has the handle of what it finds.
 * @param {Element} element
 * @param {boolean} [wordless]
 */
function targetsFor(element, wordless = false) {
  /** @type {{target: Target, handle: number}[]} */
  const unique = [];
  const enough = window === top && !frameOwners.size ? 1 : ENOUGH_UNIQUE_TARGETS;
  let counted;
  for (const target of possibleTargets(element, wordless)) {
    const found = findsIt(target, element);
    if (!found) continue;
    counted ??= { target, handle: handleOf(found.match) };
    if (found.alone && unique.push({ target, handle: handleOf(found.match) }) === enough) break;
  }
  if (counted) return { unique, counted };
  const inShadow = element.getRootNode() !== document;
  const last = inShadow ? { by: "css", value: CSS.escape(tagOf(element)) } : { by: "xpath", value: pathTo(element) };
  return { unique, counted: { target: { forms: [last] }, handle: handleOf(element) } };
}

/**
 * Many at once share what is worked out about the page.
 * @param {{elements: {handle: number, wordless?: boolean}[]}} question
 */
questions.targets = ({ elements }) => ({
  candidates: elements.map(({ handle, wordless }) => {
    const element = elementOf(handle);
    return element ? targetsFor(element, wordless) : {};
  }),
});
