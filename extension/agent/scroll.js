// Scrolling through long and virtual lists.
/* global activity, bringIntoView, elementOf, flatParent, holds, isVisible, lineage, nextFrame, queryAll */
/* global questions, searchFrame, styleOf */
/* exported scrollersOf */
"use strict";

/** @param {Element} element */
function isScroller(element) {
  const overflows = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  return overflows && /auto|scroll/.test(styleOf(element).overflow);
}

/**
 * The scrollers around an element, innermost first, ending with the page.
 * @param {Element} element
 * @returns {Element[]}
 */
function scrollersOf(element) {
  const inner = lineage(flatParent(element)).filter((at) => at !== document.documentElement && isScroller(at));
  return [...new Set([...inner, document.scrollingElement ?? document.documentElement])];
}

/**
 * @param {Search} search
 * @returns {Element[]}
 */
function scrollersFor(search) {
  const { scopes } = searchFrame(search);
  const all = queryAll("*").filter((element) => isScroller(element) && isVisible(element));
  if (!scopes) return [...new Set([...all, ...scrollersOf(document.documentElement)])];
  const inside = all.filter((scroller) => scopes.some((scope) => holds(scope, scroller)));
  return inside.length ? inside : scopes.map((scope) => scrollersOf(scope)[0]);
}

/**
 * @param {Element} scroller
 * @param {boolean} rewind
 * @returns {boolean} whether it moved
 */
function turnPage(scroller, rewind) {
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = scroller;
  const isTall = scroller.scrollHeight > clientHeight + 1;
  const step = isTall ? { top: clientHeight * 0.9 } : { left: clientWidth * 0.9 };
  if (rewind) scroller.scrollTo({ top: 0, left: 0, behavior: "instant" });
  else scroller.scrollBy({ ...step, behavior: "instant" });
  return scroller.scrollTop !== scrollTop || scroller.scrollLeft !== scrollLeft;
}

/**
 * Scrolls on by one page, or back to the top, and lets the page draw.
 * @param {Search & {rewind: boolean}} search
 */
questions.scrollOn = async (search) => {
  const scrollers = scrollersFor(search);
  // A list loads more only while its end can be seen.
  if (search.scopes || search.anchor) scrollers[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });
  const moved = scrollers.filter((scroller) => turnPage(scroller, search.rewind)).length > 0;
  await nextFrame();
  // Lists that draw on a later frame than they hear of the scroll.
  if (activity.mutatedAt < activity.shiftedAt) await nextFrame();
  return { moved };
};

/** @param {{handle: number}} question */
questions.reveal = async ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  bringIntoView(element, { block: "center", inline: "nearest" });
  await nextFrame();
  return {};
};
