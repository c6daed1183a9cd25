// The rows of the table. Each measures aite, then what it is compared with, and the ratio of the
// second to the first should reach `target`. `start` and `stop` run outside the measurement.
const fs = require('node:fs');
const path = require('node:path');
const { measure, median } = require('./measure');
const { ROOT, parseRecords } = require('./runners');

const LOOKED_UP = [9999, 17, 5003, 7421, 1234, 8888, 2500];
const SHELL = 'chromium-headless-shell';
const KEPT_BROWSER = `bench-${process.pid}`;

function aiteLedger(runners, copies, options) {
  const script = fs.readFileSync(path.join(__dirname, 'ledger/ledger.aite'));
  const scripts = Array.from({ length: copies }, (_, n) => runners.write(`ledger-${n}.aite`, script));
  return runners.aite(scripts, { url: `${runners.url}ledger/`, ...options });
}

function playwrightLedger(runners, copies, options) {
  return runners.playwright('ledger', { url: `${runners.url}ledger/`, env: { COPIES: copies }, ...options });
}

function ledger(copies, { browser, flags = browser ? ['--chrome', browser] : [] } = {}) {
  return {
    unit: 'ms',
    ours: async (runners) => (await aiteLedger(runners, copies, { flags })).ms,
    theirs: async (runners) => (await playwrightLedger(runners, copies, { browser })).ms,
  };
}

/** How far aite is from the least that the browser needs for the same input. It has no target. */
const floor = (browser) => ({
  ...ledger(20, { browser }),
  against: 'bare protocol calls',
  theirs: async (runners) => (await runners.floor(20, browser)).ms,
});

const aiteMemory = (copies) => async (runners) => (await aiteLedger(runners, copies, { memory: true })).megabytes;

/** The median time of the commands in the last step of a script. */
async function commandTime(runners, name, head, commands) {
  const script = runners.write(`${name}.aite`, [`test "${name}"`, ...head, 'step "timed"', ...commands].join('\n'));
  const { results } = await runners.aite([script]);
  return median(results[0].steps.at(-1).commands.map((command) => command.ms));
}

function lookup(by, target) {
  const head = ['start lookup/lookup.html', 'timeout 60s', 'step "loaded"', 'verify css:"li:last-child"'];
  return {
    what: `a ${by}: lookup among 50,000 elements`,
    unit: 'ms',
    target: 1,
    ours: (runners) => commandTime(runners, by, head, LOOKED_UP.map((row) => `verify ${target(row)}`)),
    async theirs(runners) {
      const { stdout } = await runners.playwright('lookup', { env: { BY: by, ROWS: JSON.stringify(LOOKED_UP) } });
      return median(JSON.parse(/times=(.*)/.exec(stdout)[1]));
    },
  };
}

/** The journeys of an app under scripts/, beside their twins in the folder of that name here. */
const journeys = (name) => ({
  unit: 'ms',
  app: path.join(ROOT, `scripts/${name}/app.sh`),
  async start(runners) {
    this.env = { PORT: (await measure([path.join(ROOT, 'scripts/gitea/app.sh'), 'free-port'])).stdout.trim() };
    const { stdout } = await measure([this.app, 'start'], { env: this.env });
    for (const [, variable, value] of stdout.matchAll(/(\w+)=(\S+)/g)) this.env[variable] = value;
    const copy = path.join(runners.folder, name);
    fs.cpSync(path.dirname(this.app), copy, { recursive: true });
    this.scripts = fs.readdirSync(copy).filter((file) => file.endsWith('.aite')).map((file) => `${name}/${file}`);
    await this.ours(runners); // warms the server and writes the locks
  },
  async ours(runners) {
    return (await runners.aite(this.scripts, { url: this.env.BASE_URL, env: this.env })).ms;
  },
  async theirs(runners) {
    return (await runners.playwright(name, { url: this.env.BASE_URL, env: this.env })).ms;
  },
  stop() {
    return measure([this.app, 'stop'], { env: this.env });
  },
});

/** The ledger's own time, with its Review button under that name. */
async function ledgerTime(runners, button, repairs) {
  const page = fs.readFileSync(path.join(__dirname, 'ledger/ledger.html'), 'utf8');
  runners.pages.set('/renamed/ledger.html', page.replace('>Review</button>', `>${button}</button>`));
  const [result] = (await aiteLedger(runners, 1, { url: `${runners.url}renamed/` })).results;
  if (result.repairs !== repairs) throw new Error(`aite made ${result.repairs} repairs, not ${repairs}`);
  return result.ms;
}

function candidate(n) {
  const words = ['Order', 'Invoice', 'Ship', 'Details', 'Refund', 'Archive', 'Print'];
  const tag = ['button', 'a', 'span', 'input'][n % 4];
  const text = `${words[n % words.length]} ${n}`;
  return {
    tag,
    text,
    class: `cell cell-${n % 13}`,
    xpath: `/html/body/main/ul/li[${(n >> 2) + 1}]/${tag}`,
    is_button: tag === 'button',
    x: (n % 4) * 200,
    y: (n >> 2) * 30,
    width: 120,
    height: 24,
    neighbor_text: `${text} placed on day ${n % 28} for customer ${n % 211}`,
  };
}

/** Includes reading each record, and a share of the program's start. */
async function rankingTime(runners) {
  const questions = 20;
  const candidates = Array.from({ length: 2000 }, (_, n) => candidate(n));
  const target = { ...candidate(1200), class: 'restyled' };
  const input = `${JSON.stringify({ type: 'locate', v: 1, target, candidates })}\n`.repeat(questions);
  const { ms, stdout } = await runners.command(['locate'], { input });
  if (parseRecords(stdout, 'located').filter(({ index }) => index === 1200).length !== questions) {
    throw new Error('the ranker did not put the right candidate first');
  }
  return ms / questions;
}

/** Copies of one real result, each as another test's, between the run's opening and closing. */
async function manyResults(runners, count) {
  const [opening, result, end] = (await aiteLedger(runners, 1)).stdout.trim().split('\n').map((line) => JSON.parse(line));
  const run = { run: `many-${count}-${Date.now()}` };
  run.dir = `results/${run.run}`;
  const results = Array.from({ length: count }, (_, n) => ({ ...result, ...run, id: `${n}`, name: `test ${n}` }));
  return [{ ...opening, ...run }, ...results, { ...end, ...run, passed: count }].map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** What reads scripts, and what follows aite-exec, with that many tests and no Chrome. */
async function filters(runners, count) {
  const ledger = fs.readFileSync(path.join(__dirname, 'ledger/ledger.aite'), 'utf8');
  runners.write('many.aite', Array.from({ length: count }, (_, n) => ledger.replace(/^test .*/m, `test "test ${n}"`)).join(''));
  runners.write('many.ndjson', await manyResults(runners, count));
  runners.write('filters', `#!/bin/sh
    aite-parse many.aite | aite-select >/dev/null &&
    aite-shot <many.ndjson | aite-verdict | aite-lock --freeze | aite-report >/dev/null`);
  fs.chmodSync(path.join(runners.folder, 'filters'), 0o755);
  return runners.command(['pipeline', './filters'], { memory: true });
}

/** Growth in line with the input makes a tenth of the larger run cost no more than the smaller. */
function scale(what, field, unit) {
  return {
    what: `the filters' ${what} for 10,000 tests, divided by 10`,
    against: 'aite, 1,000 tests',
    unit,
    target: 0.8,
    rounds: 1,
    ours: async (runners) => (await filters(runners, 10000))[field] / 10,
    theirs: async (runners) => (await filters(runners, 1000))[field],
  };
}

module.exports = {
  suite: { what: '20 tests, on Chromium', target: 4.5, ...ledger(20) },
  shell: { what: '20 tests, on the headless shell', target: 4, ...ledger(20, { browser: SHELL }) },
  floor: { what: '20 tests, on Chromium', ...floor() },
  'shell-floor': { what: '20 tests, on the headless shell', ...floor(SHELL) },
  cold: { what: 'one test, on the headless shell', target: 6.5, rounds: 5, ...ledger(1, { browser: SHELL }) },
  gitea: { what: 'the Gitea journeys', target: 1.4, ...journeys('gitea') },
  wordpress: { what: 'the WordPress journeys', target: 1.1, ...journeys('wordpress') },
  'node-red': { what: 'the Node-RED journeys', target: 1.3, ...journeys('node-red') },
  repairs: {
    what: 'one test with three repairs',
    against: 'aite, with none',
    unit: 'ms',
    target: 0.67,
    start: (runners) => ledgerTime(runners, 'Review', 0),
    ours: (runners) => ledgerTime(runners, 'Review payment', 3),
    theirs: (runners) => ledgerTime(runners, 'Review', 0),
  },
  attach: {
    what: 'one test in a browser kept open',
    target: 10,
    rounds: 5,
    ...ledger(1, { flags: ['--attach', KEPT_BROWSER] }),
    async start(runners) {
      await runners.command(['browser', 'start', KEPT_BROWSER, '--headless']);
      await this.ours(runners);
    },
    stop: (runners) => runners.command(['browser', 'stop', KEPT_BROWSER]),
  },
  memory: {
    what: 'peak memory over 100 tests, Chrome aside',
    unit: 'MB',
    target: 10,
    rounds: 1,
    ours: aiteMemory(100),
    theirs: async (runners) => (await playwrightLedger(runners, 100, { memory: true })).megabytes,
  },
  growth: {
    what: 'peak memory over 1,000 tests',
    against: 'aite, 100 tests',
    unit: 'MB',
    target: 0.9,
    rounds: 1,
    ours: aiteMemory(1000),
    theirs: aiteMemory(100),
  },
  'scale-time': scale('time', 'ms', 'ms'),
  'scale-memory': scale('peak memory', 'megabytes', 'MB'),
  role: lookup('role', (row) => `role:button name:"Ship ${row}"`),
  text: lookup('text', (row) => `text:"Order ${row}"`),
  rank: {
    what: 'ranking 2,000 candidates',
    against: 'one screenshot',
    unit: 'ms',
    target: 1,
    ours: rankingTime,
    theirs: (runners) => commandTime(runners, 'shots', ['start ledger/ledger.html'],
      Array.from({ length: 7 }, (_, n) => `screenshot "shot-${n}"`)),
  },
};
