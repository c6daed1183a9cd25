// Vigils: looking out for what must not come, so that even a moment's showing is reported.
/* global broughtBy, forgetPage, handleOf, inWords, isMessage, notify, renderedText, searchFrame, undoingOf */
/* global wasEdited */
/* exported keepVigils, lookOut, matchesInFrame, wakeVigils */
"use strict";

/** @typedef {{key: number, target: Target, before?: number}} VigilOrder with no `before`, what is there now may stay */
/** @typedef {VigilOrder & {allowed: number, there: Element[], passing: boolean}} Vigil */

/** @type {Map<number, Vigil>} */
const vigils = new Map();
const lookout = { timer: 0, restUntil: 0 };

/**
 * @param {Target} target
 * @returns {Element[]}
 */
function matchesInFrame({ forms, within }) {
  try {
    const scope = !within ? {} : "target" in within ? { scopes: matchesInFrame(within.target).map(handleOf) } : { anchor: within.text };
    return searchFrame({ forms, ...scope, sighted: true }).matches;
  } catch {
    return []; // The check itself says what is wrong with its target.
  }
}

/** @param {Vigil} vigil */
function keep(vigil) {
  const matches = matchesInFrame(vigil.target);
  const { key, there } = vigil;
  // The old value of a field that has just been edited may show until the new one is stored.
  const news = matches.filter((element) => !wasEdited(renderedText(element), "was"));
  if (news.length > vigil.allowed) {
    const [newest] = news.map((element) => ({ element, change: broughtBy(element) })).sort((a, b) => b.change.at - a.change.at);
    notify({ witness: { came: { key, words: inWords(newest.element), ...newest.change } } });
  }
  if (there.length && !matches.length) notify({ witness: { went: { key, ...undoingOf(there[0]) } } });
  // A row may be drawn again after a gap, but a message that comes again is a new one.
  vigil.allowed = vigil.passing ? news.length : Math.max(vigil.allowed, news.length);
  vigil.there = matches;
}

function lookOut() {
  const began = performance.now();
  clearTimeout(lookout.timer);
  forgetPage();
  vigils.forEach(keep);
  // On a heavy page, leave most of the time to the page itself.
  Object.assign(lookout, { timer: 0, restUntil: performance.now() + 3 * (performance.now() - began) });
}

function wakeVigils() {
  if (vigils.size && !lookout.timer) lookout.timer = setTimeout(lookOut, lookout.restUntil - performance.now());
}

/**
 * @param {VigilOrder[]} orders the other vigils are over
 * @returns {Record<number, number>} how many matches each has
 */
function keepVigils(orders) {
  for (const key of vigils.keys()) if (!orders.some((order) => order.key === key)) vigils.delete(key);
  for (const order of orders) {
    const known = vigils.get(order.key);
    const there = known?.there ?? matchesInFrame(order.target);
    const allowed = known && (known.before ?? order.before) === order.before ? known.allowed : (order.before ?? there.length);
    vigils.set(order.key, { ...order, allowed, there, passing: known?.passing ?? there.some(isMessage) });
  }
  if (vigils.size) lookOut();
  return Object.fromEntries([...vigils].map(([key, { there }]) => [key, there.length]));
}

for (const type of ["transitionend", "animationend", "toggle"]) addEventListener(type, wakeVigils, true);
