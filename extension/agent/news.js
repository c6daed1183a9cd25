// The words that have come up since aite last asked, for `aite try`. No test's page runs this.
/* global activity, flatClosest, forgetPage, hasArea, hasOwnText, isVisible, overlap, queryAll, questions */
/* global renderedText, viewport */
/* exported wordsOnShow */
"use strict";

const LONGEST_NEWS = 1000;
const MOST_NEWS = 200;
/** Words may fade in with no further change to the page. */
const SWEEPS_MS = [20, 300];

/** @type {{address: string, known: Set<string>, came: Map<string, {element: Element, urgent: boolean}>} | null} */
let tidings = null;
let sweepsFrom = 0;
const newsObserver = new MutationObserver(planSweeps);

/** @returns {Map<string, Element>} each run of words that can be seen, with the outermost element that has it */
function wordsOnShow() {
  const holders = new Set(queryAll("body, body *, :host *").filter(hasOwnText));
  const outermost = [...holders].filter((at) => !(at.parentElement && holders.has(at.parentElement) && isInline(at)) && isVisible(at));
  return new Map(outermost.map((element) => [renderedText(element), element]));
}

/** @param {Element} element */
function isInline(element) {
  return getComputedStyle(element).display === "inline";
}

function sweepForNews() {
  forgetPage();
  const shown = wordsOnShow();
  for (const [text, element] of shown) {
    if (!tidings || tidings.known.has(text) || !text || text.length > LONGEST_NEWS || tidings.came.size >= MOST_NEWS) continue;
    tidings.came.set(text, { element, urgent: flatClosest(element, "[role=alert], [role=status], [aria-live], output") !== null });
  }
  return shown;
}

/** On a heavy page, most of the time is left to the page itself. */
function planSweeps() {
  const now = performance.now();
  if (now < sweepsFrom) return;
  sweepsFrom = Infinity;
  const sweepAfter = (/** @type {number[]} */ [pause, ...pauses], rest = 0) =>
    setTimeout(() => {
      const began = performance.now();
      sweepForNews();
      const cost = performance.now() - began;
      if (pauses.length) sweepAfter(pauses, 5 * cost);
      else sweepsFrom = 0;
      if (!pauses.length && activity.mutatedAt > now + SWEEPS_MS[0]) setTimeout(planSweeps, 5 * cost);
    }, pause + rest);
  sweepAfter(SWEEPS_MS);
}

/** A counter's earlier values are no news. @param {string} text */
function withoutDigits(text) {
  return text.replace(/\p{N}+/gu, "0");
}

/** Tells what has come since it was last asked, and goes on listening. Of a new view it tells only the messages. */
questions.news = () => {
  const shown = sweepForNews();
  const isNewView = tidings?.address !== location.href;
  const shapes = new Set([...shown.keys()].map(withoutDigits));
  const news = [...(tidings?.came ?? [])].flatMap(([text, { urgent }]) => {
    const element = shown.get(text);
    if (element ? isNewView && !urgent : shapes.has(withoutDigits(text))) return [];
    const place = !element ? "gone" : hasArea(overlap(element.getBoundingClientRect(), viewport())) ? "in-view" : "out-of-view";
    return [{ text, place, urgent }];
  });
  tidings = { address: location.href, known: new Set(shown.keys()), came: new Map() };
  for (const root of activity.roots()) newsObserver.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  return { news: news.sort((a, b) => Number(b.urgent) - Number(a.urgent)).map(({ text, place }) => ({ text, place })) };
};
