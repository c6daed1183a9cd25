// Descriptors: what an element looks like, for a lock to remember and the ranker to compare.
/* global FIELDS, NEVER_READ, RECORDS, TEST_ID_ATTRIBUTES, attributeOf, builtIn, faceOf, flatClosest, isA */
/* global isShown, labelTexts, labelsOf, nameOf, recordOf, remembering, renderedText, roleOf, sectionOf, tagOf */
/* global testIdOf, textRuns, wholeWords, wordsBeside */
/* exported PRESSABLE, descriptorOf, filled, identityOf, isFormField, kindOf */
"use strict";

/** @typedef {Record<string, string | number | boolean>} Descriptor */

const PRESSABLE = `button, a, summary, input[type=button i], input[type=submit i], input[type=reset i], input[type=image i],
  [role=button], [role=link], [role=menuitem], [role=tab], [role=option], [role=treeitem]`;
/** Ids that a framework counts out anew on each load. */
const GENERATED_ID =
  /^[:«]|^_r_|^_aria_|^(?:ember|mui-|radix-|headlessui-|react-|rc_|mat-|cdk-|ng-|el-id-|ui-id-|downshift-|v-).*\d|[\da-f]{8}-[\da-f]{4}-/i;
/** Data attributes that hold state, styling or a framework's bookkeeping, not identity. */
const IDLE_DATA =
  /^data-(?:v-|react|ng-|radix|headlessui|state|focus|hover|active|loading|size|variant|slot|theme|colou?r|tooltip|placement|orientation|selected|highlighted|disabled)|token|csrf|nonce|secret|value|toggle/;
const STATE_CLASS = /^(?:is-|ng-)|(?:^|[-_])(?:active|focus|focused|hover|hovered|selected|open|visible|loading|disabled|dirty|touched)$/i;
const ICON_NAME = /(?:^|[\s#/])(?:fa|bi|mdi|icon|octicon|lucide|glyphicon|ti|ri|pi)-(?!solid|regular|fw|lg|sm|btn|button|only)([a-z][a-z-]*)/;
/** Pixels. Positions are coarse so that a changed word beside the element does not move it. */
const GRID = 20;

/**
 * The port, tokens and hashes differ on every run, and may be secret.
 * @param {string} text
 */
function withoutTokens(text) {
  const portless = location.port ? text.replaceAll(location.host, location.hostname) : text;
  return portless.replace(/[a-z\d]{20,}/gi, (word) => (/\d/.test(word) ? "…" : word));
}

/** @param {Element} element */
function addressOf(element) {
  const written = attributeOf(element, "href") ?? attributeOf(element, "formaction");
  const url = written && written !== "#" ? URL.parse(written, document.baseURI) : null;
  if (!url || !/^(https?|mailto|tel):$/.test(url.protocol)) return "";
  const fragment = url.hash.replace(/[^#?]*=.*/, "");
  if (written?.startsWith("#")) return fragment;
  // A query's numbers name a record; its other values may be anything, a signature included.
  const query = [...url.searchParams].map(([key, value]) => (/^\d{1,9}$/.test(value) ? `${key}=${value}` : key));
  const host = url.origin === location.origin ? "" : url.hostname ? `${url.protocol}//${url.hostname}` : url.protocol;
  return host + url.pathname + (query.length ? `?${query.join("&")}` : "") + fragment;
}

/**
 * What an app's handlers know the element by, beyond its id and name.
 * @param {Element} element
 */
function dataOf(element) {
  const pairs = element.getAttributeNames().flatMap((name) => {
    const tells =
      name === "value"
        ? isA(element, "button, input[type=radio i], input[type=checkbox i]")
        : name.startsWith("data-") && !IDLE_DATA.test(name) && !TEST_ID_ATTRIBUTES.includes(name);
    const value = tells && attributeOf(element, name);
    return value && value.length <= 40 ? `${name.replace(/^data-/, "")}=${value}` : [];
  });
  return pairs.sort().slice(0, 3).join(" ");
}

/** @param {Element} element */
function iconOf(element) {
  for (const part of [...element.querySelectorAll("svg, use, i, span")].slice(0, 5).concat(element)) {
    const name = attributeOf(part, "data-icon") ?? ICON_NAME.exec(`${attributeOf(part, "class")} ${attributeOf(part, "href")}`)?.[1];
    if (name) return name;
  }
  return "";
}

/** @type {(element: Element) => string} */
const pathOf = remembering((element) => {
  const above = builtIn(element, "parentNode");
  const parent = above instanceof ShadowRoot ? above.host : builtIn(element, "parentElement");
  let place = 1;
  for (let at = element.previousElementSibling; at; at = at.previousElementSibling) {
    if (tagOf(at) === tagOf(element)) place++;
  }
  return `${parent ? pathOf(parent) : ""}/${tagOf(element)}[${place}]`;
});

/** @param {Element} element */
function isFormField(element) {
  return isA(element, FIELDS) && !isA(element, PRESSABLE);
}

/**
 * A field's content is never read. A field with no name goes by the label that stands before it.
 * @param {Element} element
 * @returns {{text?: string, label: string, placeholder?: string}}
 */
function wordsOf(element) {
  if (!isFormField(element)) {
    const isSmall = element.getElementsByTagName("*")[30] === undefined;
    const shown = isSmall && isShown(element) ? renderedText(element) : textRuns(element, (at) => isA(at, NEVER_READ)).join(" ");
    const text = wholeWords(shown, 120);
    const label = !isSmall || (/[\p{L}\p{N}]/u.test(text) && !element.hasAttribute("aria-label")) ? "" : wholeWords(nameOf(element), 120);
    return { text, label: label === text || !/[\p{L}\p{N}]/u.test(label) ? "" : label };
  }
  const before = element.previousElementSibling;
  const untied = before instanceof HTMLLabelElement && !before.control ? before.textContent : "";
  const label = labelTexts(element)[0] || labelsOf(element)[0]?.textContent || untied || attributeOf(element, "title") || "";
  return { label: wholeWords(label, 120), placeholder: wholeWords(attributeOf(element, "placeholder") ?? "", 120) };
}

/**
 * @param {Record<string, string | number | boolean | null | undefined>} fields
 * @returns {Descriptor}
 */
function filled(fields) {
  /** @type {Descriptor} */
  const kept = {};
  for (const [key, value] of Object.entries(fields)) {
    if (value) kept[key] = typeof value === "string" ? withoutTokens(value) : value;
  }
  return kept;
}

/**
 * What tells an element from its look-alikes.
 * @param {Element} element
 * @returns {Descriptor}
 */
function identityOf(element) {
  const id = attributeOf(element, "id") ?? "";
  const record = recordOf(element);
  const words = wordsOf(element);
  return filled({
    ...words,
    id: GENERATED_ID.test(id) ? "" : id,
    name: attributeOf(element, "name"),
    testid: testIdOf(element),
    href: addressOf(element),
    data: dataOf(element),
    title: isFormField(element) ? "" : wholeWords(attributeOf(element, "title") ?? "", 120),
    icon: words.text || isFormField(element) ? "" : iconOf(element),
    record: record?.text,
    record_id: record?.key,
    section: sectionOf(element),
    listed: Boolean(record) || (flatClosest(element, RECORDS) !== null && !flatClosest(element, "nav, [role=menu], [role=tablist]")),
  });
}

/** @param {Element} element */
function kindOf(element) {
  return isFormField(element) ? "field" : isA(element, PRESSABLE) ? "control" : "other";
}

/**
 * @param {Element} element
 * @returns {Descriptor}
 */
function descriptorOf(element) {
  const box = (faceOf(element) ?? element).getBoundingClientRect();
  const coarse = (/** @type {number} */ pixels) => Math.round(pixels / GRID) * GRID;
  const role = roleOf(element);
  return {
    ...identityOf(element),
    ...filled({
      kind: kindOf(element),
      tag: tagOf(element),
      role,
      type: element instanceof HTMLInputElement ? element.type : "",
      is_button: role === "button",
      class: wholeWords([...builtIn(element, "classList")].filter((name) => !STATE_CLASS.test(name)).join(" "), 120),
      alt: attributeOf(element, "alt"),
      lang: document.documentElement.lang.toLowerCase().split("-")[0],
      xpath: pathOf(element),
      neighbor_text: wordsBeside(element),
      x: coarse(box.x + scrollX),
      y: coarse(box.y + scrollY),
      width: Math.max(GRID, coarse(box.width)),
      height: Math.max(GRID, coarse(box.height)),
    }),
  };
}
