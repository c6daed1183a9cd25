// An element's kin: its look-alikes on a green run, and the candidates for its repair.
/* global FIELDS, PRESSABLE, attributeOf, controlOf, descriptorOf, elementOf, encloses, faceOf, filled */
/* global flatClosest, handleOf, identityOf, isA, isFormField, isShown, kindOf, labelsOf, lineage, queryAll */
/* global questions, recordOf, searchFrame, tagOf */
/* exported withDescription */
"use strict";

const LOOKALIKES = 8;
/** How many like controls are read for look-alikes, on each side of the element. */
const LOOKALIKE_REACH = 60;
/** The same for those with exactly its text, which is quicker to tell. */
const TWIN_REACH = 500;
const MOST_CANDIDATES = 2000;

/**
 * The words of a button may be in a <span>, but it is the button that has the id.
 * @param {Element} element
 */
function actingElement(element) {
  const control = controlOf(element);
  return isA(control, FIELDS) ? control : (flatClosest(control, PRESSABLE) ?? control);
}

/**
 * A selector for everything that could stand in for an element of this kind.
 * @param {{tag?: string, kind?: string}} target
 */
function kinSelector({ tag, kind }) {
  if (kind === "field") return FIELDS;
  return kind === "control" || !tag ? PRESSABLE : `${PRESSABLE}, ${CSS.escape(tag)}`;
}

/**
 * Cheap words, for choosing among many elements.
 * @param {Element} element
 * @returns {string[]}
 */
function roughWords(element) {
  const words = isFormField(element)
    ? labelsOf(element)[0]?.textContent || attributeOf(element, "placeholder")
    : element.childElementCount < 10 && (element.textContent?.trim() || attributeOf(element, "value"));
  return (attributeOf(element, "aria-label") || words || "").slice(0, 200).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The like controls that could most easily be taken for the element: those that share its words,
 * then the nearest. Hidden ones count, as they may be shown in its place.
 * @param {Element} element
 */
function lookalikesOf(element) {
  const kind = kindOf(element);
  const all = queryAll(kind === "other" ? CSS.escape(tagOf(element)) : kinSelector({ kind }));
  const at = all.indexOf(element);
  const own = roughWords(element);
  const ownText = element.childElementCount < 10 && element.textContent?.trim();
  const start = Math.max(0, at - TWIN_REACH);
  const ranked = all.slice(start, at + TWIN_REACH).flatMap((other, index) => {
    const distance = Math.abs(start + index - at);
    if (distance > LOOKALIKE_REACH && (other.childElementCount >= 10 || !ownText || other.textContent?.trim() !== ownText)) return [];
    if (encloses(other, element) || encloses(element, other)) return [];
    const words = roughWords(other);
    const common = words.filter((word) => own.includes(word)).length;
    const shared = (2 * common) / (words.length + own.length || 1);
    // A hidden copy with the same words is the same control, laid out for another screen.
    if (shared >= 1 && !isShown(other)) return [];
    const covers = common > 0 && common >= Math.min(words.length, own.length);
    return shared >= 0.4 || covers || distance <= 2 ? { other, shared, distance } : [];
  });
  ranked.sort((a, b) => b.shared - a.shared || a.distance - b.distance);
  const around = lineage(element).slice(1, 4).filter((up) => up !== document.body);
  const isDistant = (/** @type {Element} */ other) => !around.some((up) => encloses(up, other)) || !isShown(other);
  return {
    sole: own.length > 0 && !ranked.some(({ shared }) => shared >= 1),
    lookalikes: ranked.slice(0, LOOKALIKES).map(({ other }) => ({ ...identityOf(other), ...filled({ distant: isDistant(other) }) })),
  };
}

/**
 * @param {Element} matched what the written target found
 * @returns {{element: Descriptor, lookalikes: Descriptor[]}}
 */
function describe(matched) {
  const element = actingElement(matched);
  const { sole, lookalikes } = lookalikesOf(element);
  return { element: { ...descriptorOf(element), ...filled({ sole }) }, lookalikes };
}

/**
 * Adds the description of a search's only match to its reply, which saves a round trip.
 * @param {{items?: unknown[]}} reply
 */
function withDescription(reply) {
  const [handle, another] = reply.items?.filter((item) => typeof item === "number") ?? [];
  const element = handle && !another ? elementOf(handle) : null;
  return element ? { ...reply, described: describe(element) } : reply;
}

/** @param {{handle: number}} question */
questions.describe = ({ handle }) => {
  const element = elementOf(handle);
  return element ? describe(element) : { gone: true };
};

/**
 * Every visible element of the target's kind inside its `within:` scope. On a huge page, those
 * that share its words come first.
 * @param {Search & {tag?: string, kind?: string, words: string}} question
 */
questions.candidates = ({ anchor, scopes, files, tag, kind, words }) => {
  const { inside } = searchFrame({ anchor, scopes, forms: [{ by: "css", value: CSS.escape(tag || "button") }] });
  const isSeen = (/** @type {Element} */ at) => faceOf(at) !== null || Boolean(files && isA(at, "input[type=file i]"));
  let all = queryAll(kinSelector({ tag, kind })).filter((at) => inside(at) && actingElement(at) === at);
  if (all.length > MOST_CANDIDATES) {
    const wanted = words.toLowerCase();
    const shared = new Map(all.map((at) => [at, roughWords(at).filter((word) => wanted.includes(word)).length]));
    all = all.sort((a, b) => (shared.get(b) ?? 0) - (shared.get(a) ?? 0)).slice(0, MOST_CANDIDATES);
  }
  const described = all.filter(isSeen).map((element) => ({
    ...descriptorOf(element),
    ...filled({ handle: handleOf(element), record_title: recordOf(element)?.title }),
  }));
  return { candidates: described };
};

/** @param {{handle: number}} question */
questions.acting = ({ handle }) => {
  const element = elementOf(handle);
  return element ? { handle: handleOf(actingElement(element)) } : { gone: true };
};
