// usage: [ROUNDS=N] node tests/bench/bench.js [ROW]...
// Prints a Markdown table of medians. A missed target is a result; a run that fails is an error.
const os = require('node:os');
const { measure, median } = require('./measure');
const rows = require('./rows');
const { Runners } = require('./runners');

const DEFAULT_ROUNDS = 3;

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** The two sides take turns, so that a change in the machine's load falls on both. */
async function takeTurns(name, runners) {
  const row = rows[name];
  const rounds = [];
  try {
    await row.start?.(runners);
    while (rounds.length < (Number(process.env.ROUNDS) || row.rounds || DEFAULT_ROUNDS)) {
      rounds.push({ ours: await row.ours(runners), theirs: await row.theirs(runners) });
    }
  } finally {
    await row.stop?.(runners);
  }
  return rounds;
}

function printResult(name, rounds) {
  const { what, unit, target, against = 'Playwright' } = rows[name];
  const amount = (side) => {
    const value = median(rounds.map((round) => round[side]));
    return `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  };
  const ratios = rounds.map(({ ours, theirs }) => theirs / ours);
  const spread = rounds.length > 1 ? ` (${Math.min(...ratios).toFixed(2)}–${Math.max(...ratios).toFixed(2)})` : '';
  printRow(name, what, amount('ours'), `${against}: ${amount('theirs')}`, `${median(ratios).toFixed(2)}×${spread}`,
    target ? `${target}× ${median(ratios) >= target ? 'met' : 'MISSED'}` : '');
}

async function printHeading(runners) {
  const aite = (await runners.command(['--version'])).stdout.trim();
  const chrome = (await measure([runners.chrome, '--version'])).stdout.trim();
  console.log(`${aite}; Playwright ${require('@playwright/test/package.json').version}; ${chrome}`);
  console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}; load ${os.loadavg()[0]} at the start\n`);
  printRow('Row', 'What', 'aite', 'Against', 'Ratio', 'Target');
  console.log(`${'|---'.repeat(6)}|`);
}

async function main(names) {
  const unknown = names.find((name) => !Object.hasOwn(rows, name));
  if (unknown) throw new Error(`no row '${unknown}'; the rows are: ${Object.keys(rows).join(' ')}`);
  const runners = await Runners.start();
  process.on('exit', () => runners.close());
  await printHeading(runners);
  for (const name of names.length ? names : Object.keys(rows)) {
    try {
      printResult(name, await takeTurns(name, runners));
    } catch (error) {
      printRow(name, rows[name].what, '', '', '', 'COULD NOT BE MEASURED');
      console.error(error.message);
      process.exitCode = 1;
    }
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 2;
});
