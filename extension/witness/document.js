// What only a page has: input, frames of rendering, observers, pictures, media and its history.
/* global afterTurns, answers, apply, begin, beginIn, causeOf, current, dispatch, end, enter, enterFrom, gatherers */
/* global isLooping, leave, listen, noteInput, onListening, pageNow, resume, soon, stamp, tell, then, wrap */
/* global askFrame, ours, startTimer, wrapAccessor, wrapClass */
"use strict";

const INPUTS = "keydown keyup beforeinput pointermove pointerdown pointerup touchstart touchend click change drop paste wheel";
/** A listener for one of these waits for a person, and not for the browser. */
const PERSONS_EVENTS = /^(\w*click|mouse|pointer|key|touch|focus|blur|\w*input|change|submit|reset|invalid|drag|drop|wheel|contextmenu|copy|cut|paste|composition|\w+pointercapture|webkit)/;
/** A frame that is not on the screen draws nothing. A tab in view does, however busy the machine is. */
const longestFrameMs = () => (window === top && !document.hidden ? 2000 : 100);

/** The work that waits for the coming frame, of each kind. @type {Map<string, Work>} */
const undrawn = new Map();
let hasObservers = false;
/** The page has listened for the end of an animation since the last input. */
let heedsAnimations = false;

/** Intersection observers are called in a task after the frame. */
function endAfterFrame() {
  let isOver = false;
  const finish = () => {
    const works = isOver ? [] : [...undrawn.values()];
    if (!isOver) undrawn.clear();
    isOver = true;
    soon(() => soon(() => works.forEach(end)));
  };
  askFrame(finish);
  startTimer(finish, longestFrameMs());
}

/**
 * @param {"paint" | "layout"} kind `layout` if the page's code is known to wait for it
 * @param {Thread} thread
 */
function awaitFrame(kind, thread) {
  if (isLooping(thread)) return;
  if (!undrawn.size) endAfterFrame();
  const earlier = undrawn.get(kind);
  if (earlier) earlier.thread = thread;
  else undrawn.set(kind, beginIn(thread, kind, "the next frame"));
}

// A message to another frame is on its way for about as long.
afterTurns.push((thread) => awaitFrame(window !== top || window.length ? "layout" : "paint", thread));

/** @param {Event} event */
function hearInput(event) {
  if (!event.isTrusted) return;
  heedsAnimations &&= event.type !== "pointerdown" && event.type !== "keydown";
  noteInput();
  enterFrom("input");
}

for (const type of INPUTS.split(" ")) apply(listen, window, [type, hearInput, { capture: true, passive: true }]);

/** The agent has seen the page change. */
answers.change = () => {
  const thread = current("change");
  if (hasObservers) awaitFrame("layout", thread);
  return { at: stamp(), cause: causeOf(thread) };
};

for (const name of ["ResizeObserver", "IntersectionObserver"]) {
  /** @param {any[]} args */
  const apart = ([callback, ...rest]) => {
    /** @this {unknown} @param {unknown[]} given */
    function observe(...given) {
      leave();
      return apply(callback, this, given);
    }
    return [typeof callback === "function" ? observe : callback, ...rest];
  };
  wrapClass(name, () => (hasObservers = true), apart);
  wrap(Reflect.get(window, name).prototype, "observe", (native, self, args) => {
    awaitFrame("layout", current("observe"));
    return apply(native, self, args);
  });
}

/** @type {WeakSet<HTMLImageElement>} */
const awaitedImages = new WeakSet();

/** @param {HTMLImageElement} image */
function followImage(image) {
  if (awaitedImages.has(image)) return;
  const work = begin("request", () => `GET ${image.src.slice(0, 500)}`, "image");
  const hear = ours(() => awaitedImages.delete(image) && resume(work));
  work.facts = () => {
    if (!image.complete && image.loading !== "lazy") return {};
    // It is complete a task before it says so.
    soon(() => awaitedImages.delete(image) && end(work));
    return { kind: "task" };
  };
  awaitedImages.add(image);
  for (const type of ["load", "error"]) apply(listen, image, [type, hear, { capture: true, once: true }]);
}

/** @type {WeakMap<HTMLMediaElement, Work>} */
const playing = new WeakMap();

/** @param {HTMLMediaElement} media */
function followMedia(media) {
  end(playing.get(media));
  const work = begin("reply", () => `GET ${media.currentSrc.slice(0, 500)}`, "media");
  work.facts = () => {
    const left = (1000 * (media.duration - media.currentTime)) / media.playbackRate;
    if (media.seeking || (media.networkState === media.NETWORK_LOADING && media.readyState < media.HAVE_FUTURE_DATA)) return {};
    return media.paused || media.loop || !isFinite(left) ? null : { kind: "playing", left, length: pageNow() - work.began + left };
  };
  playing.set(media, work);
  apply(listen, media, ["ended", () => playing.get(media) === work && resume(work), { capture: true, once: true }]);
}

wrap(HTMLMediaElement.prototype, "play", (native, self, args) => {
  followMedia(self);
  return apply(native, self, args);
});

/**
 * Many of the browser's own events come with the next frame: scroll, close, selectionchange.
 * @param {any} target
 * @param {string} type
 */
function hearListening(target, type) {
  if (PERSONS_EVENTS.test(type) || !(target === window || target instanceof Node || target instanceof MediaQueryList)) return;
  heedsAnimations ||= /^(transition|animation)/.test(type);
  if (target instanceof HTMLImageElement && /^(load|error)$/.test(type)) followImage(target);
  if (target instanceof HTMLMediaElement && /^(loaded|canplay|seeked|error)/.test(type)) followMedia(target);
  awaitFrame("layout", current("listening"));
}

onListening.push(hearListening);
gatherers.push(() => ({ heedsAnimations }));

for (const owner of [HTMLElement.prototype, Document.prototype, window]) {
  for (const name of Object.keys(owner).filter((key) => key.startsWith("on") && !PERSONS_EVENTS.test(key.slice(2)))) {
    wrapAccessor(owner, name, "set", (native, self, args) => {
      if (args[0]) hearListening(self ?? window, name.slice(2));
      return apply(native, self, args);
    });
  }
}

/** @type {(native: Function, self: any, args: any[]) => any} */
function scroll(native, self, args) {
  awaitFrame("layout", current("scroll"));
  return apply(native, self, args);
}

for (const name of ["scroll", "scrollTo", "scrollBy", "scrollIntoView"]) {
  wrap(Element.prototype, name, scroll);
  wrap(window, name, scroll);
}
for (const name of ["scrollTop", "scrollLeft"]) wrapAccessor(Element.prototype, name, "set", scroll);
wrap(HTMLDialogElement.prototype, "close", scroll);

/** A smooth scroll goes on for many frames, in the thread that began it. */
function hearScroll() {
  const work = undrawn.get("layout");
  if (!work) return;
  const thread = enter({ ...work.thread, reach: work.thread.reach + pageNow() - work.began });
  soon(() => awaitFrame("layout", thread));
}
apply(listen, window, ["scroll", hearScroll, { capture: true, passive: true }]);

wrap(Element.prototype, "animate", (native, self, args) => {
  const animation = apply(native, self, args);
  const thread = current("animate");
  const began = pageNow();
  // An event's `detail` does not cross into another world, but its related target does.
  apply(dispatch, performance, [new FocusEvent("aite:animated", { relatedTarget: self })]);
  apply(then, animation.finished, [() => enter({ ...thread, reach: thread.reach + pageNow() - began, timed: true }), () => {}]);
  return animation;
});

/** @type {Work | undefined} */
let traversal;
for (const name of ["back", "forward", "go"]) {
  wrap(History.prototype, name, (native, self, args) => {
    end(traversal);
    traversal = begin("message", "the page's history");
    return apply(native, self, args);
  });
}
apply(listen, window, ["popstate", () => (traversal &&= void resume(traversal)), true]);

for (const name of ["write", "writeText"]) {
  wrap(globalThis.Clipboard?.prototype, name, (native, self, args) => {
    tell({ copied: true });
    return apply(native, self, args);
  });
}
for (const type of ["copy", "cut"]) apply(listen, window, [type, () => tell({ copied: true }), true]);

// A page that keeps asking whether it has loaded is waiting for that as surely as one that listens.
let parsedAt = Infinity;
apply(listen, window, ["DOMContentLoaded", () => (parsedAt = pageNow())]);
wrapAccessor(Document.prototype, "readyState", "get", (native, self, args) => {
  const state = apply(native, self, args);
  if (state === "interactive" && pageNow() > parsedAt) apply(listen, window, ["load", Function.prototype]);
  return state;
});
