// aite and Playwright Test, each run as a user would, in a scratch folder against one server.
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const { measure } = require('./measure');

const ROOT = path.resolve(__dirname, '../..');
const PAGES = ['/ledger/ledger.html', '/lookup/lookup.html'];

function onPath(name) {
  const found = process.env.PATH.split(':').map((folder) => path.join(folder, name)).find(fs.existsSync);
  if (!found) throw new Error(`no ${name} on PATH`);
  return found;
}

async function servePages(pages) {
  const server = http.createServer((request, response) => {
    response.writeHead(pages.has(request.url) ? 200 : 404, { 'content-type': 'text/html' });
    response.end(pages.get(request.url));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

function parseRecords(text, type) {
  return text.trim().split('\n').map((line) => JSON.parse(line)).filter((record) => record.type === type);
}

class Runners {
  static async start() {
    const pages = new Map(PAGES.map((page) => [page, fs.readFileSync(path.join(__dirname, page))]));
    return new Runners(await servePages(pages), pages);
  }

  constructor(url, pages) {
    this.pages = pages;
    this.url = url;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'aite-bench-'));
    this.chrome = process.env.AITE_CHROME ?? onPath('chromium');
  }

  close() {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  /** Writes a file into the scratch folder and returns its name. */
  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
    return name;
  }

  command(args, options = {}) {
    const env = { AITE_CHROME: this.chrome, ...options.env };
    return measure([path.join(ROOT, 'build/bin/aite'), ...args], { ...options, env, cwd: this.folder });
  }

  /** Runs scripts of one test each, all of which must pass. */
  async aite(scripts, { url = this.url, flags = [], ...options } = {}) {
    const run = await this.command(
      ['run', '--json', '--headless', '--shots', 'failure', '--base-url', url, ...flags, ...scripts], options);
    const results = parseRecords(run.stdout, 'result').filter((result) => result.status === 'passed');
    if (results.length !== scripts.length) throw new Error(`aite passed ${results.length} of ${scripts.length}`);
    return { ...run, results };
  }

  floor(copies, browser) {
    const program = browser ? onPath(browser) : this.chrome;
    return measure([process.execPath, path.join(__dirname, 'floor.js'), program, `${this.url}ledger/ledger.html`, `${copies}`]);
  }

  /** Runs the specs in one folder of tests/bench. */
  playwright(suite, { url = this.url, browser, env, memory } = {}) {
    return measure([path.join(ROOT, 'tests/node_modules/.bin/playwright'), 'test', `bench/${suite}/`], {
      cwd: __dirname,
      env: { BASE_URL: url, BROWSER: browser ? onPath(browser) : this.chrome, SCRATCH: this.folder, ...env },
      memory,
    });
  }
}

module.exports = { ROOT, Runners, parseRecords };
