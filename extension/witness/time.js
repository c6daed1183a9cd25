// The page's time, which runs ahead of the real one by what `clock` has set and what aite has skipped.
// Every clock that a page can read is moved together.
/* global answers, apply, prototypeOf, realNow, wrap, wrapAccessor */
/* exported moveTime, pageNow, pageTimeOf, time */
"use strict";

const time = {
  /** What Date is ahead by, apart from jumps. */
  offset: 0,
  /** All jumps of the test so far. */
  jumped: 0,
  /** Those since this document began: what performance.now() is ahead by. */
  ahead: 0,
};
/** What `ahead` was until each of the latest jumps. @type {{until: number, ahead: number}[]} */
const earlierLeads = [];
const MOST_EARLIER_LEADS = 1000;

const NativeDate = Date;
const realDate = Date.now;
const pageNow = () => realNow() + time.ahead;
const pageDate = () => Math.floor(realDate() + time.offset + time.jumped);

/** @param {number} real a time of the browser's own performance clock */
function pageTimeOf(real) {
  let ahead = time.ahead;
  for (let back = earlierLeads.length - 1; back >= 0 && real < earlierLeads[back].until; back--) ahead = earlierLeads[back].ahead;
  return real + ahead;
}

function shiftFormats() {
  /** @param {any[]} args */
  const dated = (args) => (args[0] === undefined ? [pageDate()] : args);
  const formats = Intl.DateTimeFormat.prototype;
  wrap(formats, "formatToParts", (native, self, args) => apply(native, self, dated(args)));
  wrapAccessor(formats, "format", "get", (native, self) => {
    const format = apply(native, self, []);
    return (/** @type {any[]} */ ...args) => format(...dated(args));
  });
}

function shiftTemporal() {
  const temporal = Reflect.get(globalThis, "Temporal");
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(pageDate());
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (/** @type {string} */ zone) => zoned(zone).toPlainDateTime(),
    plainDateISO: (/** @type {string} */ zone) => zoned(zone).toPlainDate(),
    plainTimeISO: (/** @type {string} */ zone) => zoned(zone).toPlainTime(),
  });
}

function shiftTimestamps() {
  /** @param {(real: number) => number} shift @returns {(native: Function, self: any) => any} */
  const shifted = (shift) => (native, self) => {
    const real = apply(native, self, []);
    return typeof real === "number" ? shift(real) : real;
  };
  const byAhead = shifted((real) => real + time.ahead);
  wrapAccessor(Event.prototype, "timeStamp", "get", shifted(pageTimeOf));
  wrapAccessor(PerformanceEntry.prototype, "startTime", "get", shifted(pageTimeOf));
  wrapAccessor(Performance.prototype, "timeOrigin", "get", shifted((real) => real + time.offset + time.jumped - time.ahead));
  wrapAccessor(prototypeOf("AnimationTimeline"), "currentTime", "get", byAhead);
  wrapAccessor(prototypeOf("Animation"), "startTime", "get", byAhead);
  wrapAccessor(prototypeOf("Animation"), "startTime", "set", (native, self, [start]) =>
    apply(native, self, [typeof start === "number" ? start - time.ahead : start]),
  );
}

let areAllShifted = false;

/** Pages keep Date.now and performance.now in variables, so those are moved from the start. The rest can wait. */
function shiftTheRest() {
  if (areAllShifted) return;
  areAllShifted = true;
  shiftFormats();
  shiftTemporal();
  shiftTimestamps();
}

/** @param {number} ms */
function moveTime(ms) {
  shiftTheRest();
  if (earlierLeads.push({ until: realNow(), ahead: time.ahead }) > 2 * MOST_EARLIER_LEADS) earlierLeads.splice(0, MOST_EARLIER_LEADS);
  time.jumped += ms;
  time.ahead += ms;
}

/** @param {{offset: number, jumped: number}} question asked before the document's first script */
answers.begin = ({ offset, jumped }) => {
  shiftTheRest();
  Object.assign(time, { offset, jumped });
};

wrap(Performance.prototype, "now", (native, self) => apply(native, self, []) + time.ahead);
wrap(NativeDate, "now", pageDate);
NativeDate.prototype.constructor = globalThis.Date = new Proxy(NativeDate, {
  apply: () => new NativeDate(pageDate()).toString(),
  construct: (_, args, asked) => Reflect.construct(NativeDate, args.length ? args : [pageDate()], asked),
});
