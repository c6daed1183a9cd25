// A clock that runs ahead of the real one, for the `clock` line and command. aite sends this file
// alone, to pages and workers, and then calls setClock. It is no part of the witness's function.
/* exported setClock */
"use strict";

/** @typedef {{due: number, every: number | null, run: () => void, native: unknown}} ClockTimer */

/** A timer that sets itself again at once would never let a jump end. */
const MOST_FIRED_IN_A_JUMP = 200000;

/** @param {{lead: number, jumped: number}} clock */
function shiftDates(clock) {
  const NativeDate = Date;
  const realNow = Date.now;
  const present = () => Math.floor(realNow() + clock.lead);
  const ShiftedDate = new Proxy(NativeDate, {
    apply: () => new NativeDate(present()).toString(),
    construct: (_, args, asked) => Reflect.construct(NativeDate, args.length ? args : [present()], asked),
  });
  NativeDate.now = present;
  NativeDate.prototype.constructor = globalThis.Date = ShiftedDate;

  const elapsed = performance.now.bind(performance);
  performance.now = () => elapsed() + clock.jumped;

  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const formatter = Object.getOwnPropertyDescriptor(formats, "format")?.get;
  formats.formatToParts = function (date = present()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formats, "format", {
    get() {
      const format = formatter?.call(this);
      return (date = present()) => format(date);
    },
  });
  shiftTemporal(present);
}

/** @param {() => number} present */
function shiftTemporal(present) {
  const temporal = Reflect.get(globalThis, "Temporal");
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(present());
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (/** @type {string} */ zone) => zoned(zone).toPlainDateTime(),
    plainDateISO: (/** @type {string} */ zone) => zoned(zone).toPlainDate(),
    plainTimeISO: (/** @type {string} */ zone) => zoned(zone).toPlainTime(),
  });
}

/** The page's timers run as ever, and are known here so that a jump can bring them forward. */
class Timetable {
  /** @type {Map<unknown, ClockTimer>} by the id that the page holds */
  timers = new Map();
  native = { once: setTimeout.bind(globalThis), repeat: setInterval.bind(globalThis), cancel: clearTimeout.bind(globalThis) };

  constructor() {
    Reflect.set(globalThis, "setTimeout", this.setter(false));
    Reflect.set(globalThis, "setInterval", this.setter(true));
    for (const name of ["clearTimeout", "clearInterval"]) Reflect.set(globalThis, name, this.cancel.bind(this));
  }

  /** @param {boolean} repeats */
  setter(repeats) {
    const set = repeats ? this.native.repeat : this.native.once;
    return (/** @type {any} */ callback, /** @type {unknown} */ delay, /** @type {unknown[]} */ ...args) => {
      if (typeof callback !== "function") return set(callback, Number(delay));
      const ms = Math.max(Number(delay) || 0, 0);
      const run = () => {
        timer.due = performance.now() + (timer.every ?? 0);
        if (!repeats) this.timers.delete(id);
        callback.apply(globalThis, args);
      };
      // The witness tells one timer from another by its callback's text.
      Reflect.set(run, Symbol.for("aite:callback"), callback);
      const id = set(run, ms);
      const timer = { due: performance.now() + ms, every: repeats ? Math.max(ms, 4) : null, run, native: id };
      this.timers.set(id, timer);
      return id;
    };
  }

  /** @param {unknown} id */
  cancel(id) {
    this.native.cancel(Number(this.timers.get(Number(id))?.native ?? id));
    this.timers.delete(Number(id));
  }

  /** @param {number} end */
  firstDueBy(end) {
    let first = null;
    for (const timer of this.timers.values()) if (timer.due <= end && (!first || timer.due < first.due)) first = timer;
    return first;
  }

  /** @param {ClockTimer} timer */
  reschedule(timer) {
    this.native.cancel(Number(timer.native));
    const resume = () => {
      if (timer.every) timer.native = this.native.repeat(timer.run, timer.every);
      timer.run();
    };
    timer.native = this.native.once(resume, timer.due - performance.now());
  }

  /**
   * Each timer that falls due fires in its turn, and sees its own time.
   * @param {number} ms
   * @param {(ms: number) => void} advance
   */
  jump(ms, advance) {
    let left = ms;
    for (let fired = 0, timer; fired < MOST_FIRED_IN_A_JUMP && (timer = this.firstDueBy(performance.now() + left)); fired++) {
      const step = Math.min(Math.max(timer.due - performance.now(), 1), left);
      advance(step);
      left -= step;
      this.native.cancel(Number(timer.native));
      try {
        timer.run();
      } catch (error) {
        reportError(error);
      }
      if (left <= 0) break;
    }
    advance(left);
    for (const timer of this.timers.values()) this.reschedule(timer);
  }
}

/**
 * The first call in a page sets its clock. A later one finds it, and makes it jump.
 * @param {number} lead how far it is ahead of the real one
 */
function setClock(lead) {
  if (!performance.dispatchEvent(new CustomEvent("aite:clock", { detail: lead, cancelable: true }))) return;
  const clock = { lead, jumped: 0 };
  // A worker has no timers yet when this reaches it, so only its dates move.
  const timetable = globalThis.document ? new Timetable() : null;
  shiftDates(clock);
  performance.addEventListener("aite:clock", (event) => {
    event.preventDefault();
    const wanted = /** @type {CustomEvent<number>} */ (event).detail;
    // A new page hears every earlier jump before its first script.
    if (!timetable || !document.documentElement) clock.lead = wanted;
    else if (wanted > clock.lead) timetable.jump(wanted - clock.lead, (ms) => Object.assign(clock, { lead: clock.lead + ms, jumped: clock.jumped + ms }));
  });
}
