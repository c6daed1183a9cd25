// How the page looks: computed styles, what is in view, posing for a picture, and axe-core's findings.
/* global elementOf, faceOf, focusedElement, forgetPage, frameIds, handleOf, holds, isAriaHidden, questions */
/* global visibleFrames */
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
  hiddenCaret = focusedElement()?.animate({ caretColor: ["transparent", "transparent"] }, { fill: "forwards" });
  await Promise.race([document.fonts.ready, new Promise((resolve) => setTimeout(resolve, 2000))]);
  return {};
};

/**
 * @param {{id: string, help: string, nodes: {element: Element, target: unknown[]}[]}} violation
 */
function violationsOf({ id, help, nodes }) {
  return nodes.map(({ element, target }) => ({ rule: id, help, element: target.flat().join(" "), handle: handleOf(element) }));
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
  const { violations } = await axe.run(handle ? scope : document, {
    runOnly: { type: "tag", values: WCAG_TAGS },
    rules: Object.fromEntries(left.map((rule) => [rule, { enabled: false }])),
    resultTypes: ["violations"],
    elementRef: true,
    iframes: false,
    preload: false,
  });
  return { violations: violations.flatMap(violationsOf), frames: frames.map((owner) => frameIds.get(owner)) };
};
