// usage: node tests/bench/editor.js
// Times the language server's answers on a 2,000-line script that has been run.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { measure, median } = require('./measure');

const AITE = path.join(__dirname, '../../build/bin/aite');
const LINES = 2000;
const ROUNDS = 30;
const TARGET_MS = 50;

function longScript() {
  const lines = ['test "long"', 'start page.html'];
  for (let n = 0; lines.length < LINES; n++) {
    lines.push(`step "part ${n}"`, `  set row${n} "Row ${n % 300}"`, `  verify role:button name:"{{row${n}}}"`,
      `  verify text:"Row ${n % 300}" is:enabled`);
  }
  return lines.slice(0, LINES);
}

/** Returns a function that sends a message, and resolves with the next one from the server. */
function connect(server) {
  let pending = Buffer.alloc(0);
  let hear;
  server.stdout.on('data', (bytes) => {
    pending = Buffer.concat([pending, bytes]);
    const head = /^Content-Length: (\d+)\r\n\r\n/.exec(pending.toString('latin1', 0, 40));
    if (!head || pending.length < head[0].length + Number(head[1])) return;
    const body = pending.subarray(head[0].length);
    pending = Buffer.alloc(0);
    hear(JSON.parse(body));
  });
  return (message) => new Promise((resolve) => {
    const text = JSON.stringify(message);
    hear = resolve;
    server.stdin.write(`Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`);
  });
}

async function printTimes(name, act) {
  const times = [];
  while (times.length < ROUNDS) {
    const began = performance.now();
    await act();
    times.push(performance.now() - began);
  }
  const met = median(times) <= TARGET_MS ? 'met' : 'MISSED';
  console.log(`| ${name} | ${median(times).toFixed(1)} ms | ${Math.max(...times).toFixed(1)} ms | ${TARGET_MS} ms ${met} |`);
}

async function main(folder) {
  const lines = longScript();
  const file = path.join(folder, 'long.aite');
  fs.writeFileSync(file, lines.join('\n'));
  fs.writeFileSync(path.join(folder, 'page.html'), Array.from({ length: 300 }, (_, n) => `<button>Row ${n}</button>`).join(''));
  await measure([AITE, 'run', 'long.aite'], { cwd: folder });

  const server = spawn(AITE, ['lsp']);
  const send = connect(server);
  const textDocument = { uri: pathToFileURL(file).href };
  const ask = (method, line, character) => send({ id: 1, method: `textDocument/${method}`, params: { textDocument, position: { line, character } } });
  const text = lines.with(LINES / 2, '  click ').join('\n');
  await send({ method: 'textDocument/didOpen', params: { textDocument: { ...textDocument, text } } });
  if ((await ask('completion', LINES / 2, 8)).result.length < 300) throw new Error("the page's targets are not offered");

  console.log('| Answer | Median | Slowest | Target |\n|---|---|---|---|');
  await printTimes('errors after an edit', () => send({ method: 'textDocument/didChange', params: { textDocument, contentChanges: [{ text }] } }));
  for (const method of ['completion', 'hover', 'definition', 'documentSymbol', 'codeLens', 'codeAction', 'formatting']) {
    await printTimes(method, () => ask(method, LINES - 4, method === 'completion' ? 9 : 30));
  }
  server.stdin.end();
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'aite-editor-'));
main(folder).finally(() => fs.rmSync(folder, { recursive: true }));
