// The witness's threads, timers and jumps, in a world whose clock and tasks the test drives.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const vm = require('node:vm');

const FILES = ['natives', 'time', 'threads', 'works', 'timers', 'jumps'];

function makeWorld() {
  const tasks = new Map();
  let now = 0;
  let lastId = 0;
  class Performance extends EventTarget {
    now() {
      return now;
    }
  }
  const world = vm.createContext({
    performance: new Performance(),
    Performance,
    EventTarget,
    CustomEvent,
    Event: class {},
    PerformanceEntry: class {},
    AbortSignal: {},
    addEventListener() {},
    setTimeout(job, ms = 0) {
      tasks.set(++lastId, { job, due: now + ms });
      return lastId;
    },
    setInterval() {},
    clearTimeout: (id) => tasks.delete(id),
    clearInterval() {},
  });
  const run = (code) => JSON.parse(JSON.stringify(vm.runInContext(code, world) ?? null));
  const firstBy = (end) => [...tasks].filter(([, { due }]) => due <= end).sort(([, a], [, b]) => a.due - b.due)[0];
  function pass(ms) {
    const end = now + ms;
    for (let next; (next = firstBy(end)); ) {
      tasks.delete(next[0]);
      now = Math.max(now, next[1].due);
      next[1].job();
    }
    now = end;
  }
  for (const name of FILES) {
    vm.runInContext(fs.readFileSync(path.join(__dirname, `../../extension/witness/${name}.js`), 'utf8'), world);
  }
  return {
    run,
    pass,
    onInput(code) {
      run(`enterFrom('input'); ${code}; null`);
      pass(0);
    },
    timers: () => run('answers.account().works').filter(({ kind }) => kind === 'timer'),
    skip(ms) {
      run(`answers.skip({ ms: ${ms}, since: beginnings })`);
      pass(0);
    },
  };
}

test('a chain of timers keeps its cause, and adds up its time', () => {
  const world = makeWorld();
  world.onInput('setTimeout(() => setTimeout(() => {}, 300), 200)');
  world.pass(250);
  const [{ cause, left, length }] = world.timers();
  assert.deepEqual([cause.by, cause.reach, cause.loop, left, length], ['input', 200, undefined, 250, 300]);
});

test('a cancelled timer is no work, and never fires', () => {
  const world = makeWorld();
  world.onInput('var fired = false; clearTimeout(setTimeout(() => (fired = true), 50))');
  assert.deepEqual(world.timers(), []);
  world.pass(100);
  assert.equal(world.run('fired'), false);
});

test('a timer that sets itself again is a loop, as an interval is', () => {
  for (const code of ['(function tick() { setTimeout(tick, 100) })()', 'setInterval(() => {}, 100)']) {
    const world = makeWorld();
    world.onInput(code);
    world.pass(350);
    const timers = world.timers();
    assert.equal(timers.length, 1);
    assert.ok(timers[0].cause.loop, code);
  }
});

test('a skip fires what falls due in order, each at its own time, and nothing later', () => {
  const world = makeWorld();
  world.onInput('var seen = []; for (const ms of [900, 300, 5000, 600]) setTimeout(() => seen.push([ms, performance.now()]), ms)');
  world.skip(1000);
  assert.deepEqual(world.run('seen'), [[300, 300], [600, 600], [900, 900]]);
  assert.equal(world.timers()[0].left, 4000);
});

test('a skip stops when a timer begins other work', () => {
  const world = makeWorld();
  world.onInput('var timedOut = false; setTimeout(() => begin("request", "GET /a"), 100); setTimeout(() => (timedOut = true), 500)');
  world.skip(1000);
  assert.deepEqual(world.run('[timedOut, performance.now()]'), [false, 100]);
});

test('after a skip, a timer still fires in what is left of its time', () => {
  const world = makeWorld();
  world.onInput('var fired = false; setTimeout(() => (fired = true), 1000)');
  world.skip(700);
  world.pass(299);
  assert.equal(world.run('fired'), false);
  world.pass(1);
  assert.equal(world.run('fired'), true);
});
