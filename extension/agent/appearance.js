// How the page looks: computed styles, what is in view, posing for a picture, and axe-core's findings.
/* global elementOf, faceOf, focusedElement, forgetPage, frameIds, handleOf, holds, isAriaHidden, questions */
/* global nextFrame, surveyOf, visibleFrames */
"use strict";

const WCAG_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
/** axe-core asks these of the whole page only, and here it takes each frame for one. */
const PAGE_RULES = ["document-title", "html-has-lang", "html-lang-valid", "html-xml-lang-mismatch", "bypass", "meta-viewport"];

/**
 * Only an observer knows of every clipping box, up through other sites' frames.
 * @param {{handle: number}} question
 */
questions.readInView = async (question) => {
  const element = elementOf(question.handle);
  if (!element) return { gone: true };
  /** @type {IntersectionObserverEntry} */
  const entry = await new Promise((resolve) => {
    const observer = new IntersectionObserver(([first]) => {
      observer.disconnect();
      resolve(first);
    });
    observer.observe(faceOf(element) ?? element);
  });
  forgetPage();
  const reading = /** @type {{states?: string[]}} */ (questions.read(question));
  if (entry.intersectionRatio > 0) reading.states?.push("in-view");
  return reading;
};

/** @type {Animation | undefined} */
let hiddenCaret;

/**
 * An animation hides the caret with no change to the page's markup.
 * @param {{posing: boolean}} question
 */
questions.pose = async ({ posing }) => {
  hiddenCaret?.cancel();
  if (!posing) return {};
  await Promise.race([document.fonts.ready, new Promise((resolve) => setTimeout(resolve, 2000))]);
  // `autofocus` takes effect only in a frame.
  await nextFrame();
  hiddenCaret = focusedElement()?.animate({ caretColor: ["transparent", "transparent"] }, { fill: "forwards" });
  return {};
};

/**
 * @param {{id: string, help: string, nodes: {element: Element, target: unknown[]}[]}} violation
 */
function violationsOf({ id, help, nodes }) {
  return nodes.map(({ element, target }) => ({ rule: id, help, element: target.flat().join(" "), handle: handleOf(element) }));
}

/**
 * All that a custom element has set through ElementInternals, as the witness tells it.
 * @param {Element} element
 */
function wholeInternalsOf(element) {
  /** @type {(EventTarget | null)[]} */
  const related = [];
  /** @type {Record<string, unknown> | undefined} */
  let internals;
  const listening = new AbortController();
  /** @type {(key: string, value: any) => unknown} */
  const withElements = (_, value) => (typeof value === "number" ? related[value] : value);
  performance.addEventListener("aite:related", (event) => related.push(/** @type {FocusEvent} */ (event).relatedTarget), listening);
  element.addEventListener("aite:internals", (event) => (internals = JSON.parse(/** @type {CustomEvent} */ (event).detail, withElements)), listening);
  element.dispatchEvent(new Event("aite:asked for all"));
  listening.abort();
  return internals;
}

/**
 * Runs axe-core with the closed roots open. Properties set here exist only in the agent's world.
 * @template T
 * @param {() => Promise<T>} run
 */
async function seeingEverything(run) {
  /** @type {[Node, string, Node][]} */
  const shown = [];
  for (const root of surveyOf(document).roots) {
    if (!(root instanceof ShadowRoot) || root.mode !== "closed") continue;
    shown.push([root.host, "shadowRoot", root]);
    for (const slot of root.querySelectorAll("slot")) {
      for (const node of slot.assignedNodes()) shown.push([node, "assignedSlot", slot]);
    }
  }
  Reflect.set(globalThis, "_elementInternals", { get: wholeInternalsOf });
  for (const [node, key, value] of shown) Object.defineProperty(node, key, { value, configurable: true });
  try {
    return await run();
  } finally {
    for (const [node, key] of shown) Reflect.deleteProperty(node, key);
  }
}

/**
 * This frame's violations, and the child frames to ask next.
 * @param {{handle: number, except?: string[]}} question
 */
questions.violations = async ({ handle, except = [] }) => {
  const axe = Reflect.get(globalThis, "axe");
  if (typeof axe?.run !== "function") return { unloaded: true };
  const scope = handle ? elementOf(handle) : document.documentElement;
  if (!scope) return { gone: true };
  const known = axe.getRules().map((/** @type {{ruleId: string}} */ rule) => rule.ruleId);
  const unknown = except.find((rule) => !known.includes(rule));
  if (unknown) return { unknown };
  const frames = visibleFrames().filter((owner) => holds(scope, owner) && !isAriaHidden(owner));
  const left = [...except, ...(window === top ? [] : PAGE_RULES)];
  const options = {
    runOnly: { type: "tag", values: WCAG_TAGS },
    rules: Object.fromEntries(left.map((rule) => [rule, { enabled: false }])),
    resultTypes: ["violations"],
    elementRef: true,
    iframes: false,
    preload: false,
  };
  const { violations } = await seeingEverything(() => axe.run(handle ? scope : document, options));
  return { violations: violations.flatMap(violationsOf), frames: frames.map((owner) => frameIds.get(owner)) };
};
