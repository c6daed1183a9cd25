// usage: node floor.js BROWSER URL COPIES
// The ledger test as bare protocol calls: the same keys and clicks, one call to find each element,
// and no check that it is visible, still or uncovered.
const { spawn } = require('node:child_process');
const { EventEmitter, once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

class Chrome extends EventEmitter {
  lastId = 0;

  constructor(program, profile) {
    super();
    const flags = ['--headless', '--remote-debugging-pipe', '--no-first-run', '--disable-background-networking',
      `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
    this.child = spawn(program, [...flags, 'about:blank'], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    let rest = '';
    this.child.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (rest + text).split('\0');
      rest = messages.pop();
      for (const message of messages.map((one) => JSON.parse(one))) this.emit(String(message.id ?? message.method), message);
    });
  }

  async call(method, params = {}) {
    const id = ++this.lastId;
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    const [{ result, error }] = await once(this, String(id));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async evaluate(expression) {
    return (await this.call('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true })).result.value;
  }

  async click(selector) {
    const { x, y } = await this.evaluate(`document.querySelector('${selector}').getBoundingClientRect().toJSON()`);
    await Promise.all(['mousePressed', 'mouseReleased'].map((type) =>
      this.call('Input.dispatchMouseEvent', { type, x: x + 5, y: y + 5, button: 'left', clickCount: 1 })));
  }

  async type(selector, text) {
    await this.evaluate(`document.querySelector('${selector}').focus()`);
    await Promise.all([...text].flatMap((key) => [{ type: 'keyDown', key, text: key }, { type: 'keyUp', key }])
      .map((event) => this.call('Input.dispatchKeyEvent', event)));
  }

  async expect(selector, text) {
    const deadline = Date.now() + 5000;
    while (await this.evaluate(`document.querySelector('${selector}').textContent`) !== text) {
      if (Date.now() > deadline) throw new Error(`${selector} never read ${text}`);
    }
  }
}

async function payThree(chrome, url) {
  await Promise.all([once(chrome, 'Page.loadEventFired'), chrome.call('Page.navigate', { url })]);
  await chrome.expect('#balance', '100');
  for (const [recipient, amount, left] of [['Ada', '1', '99'], ['Bo', '2', '97'], ['Cy', '3', '94']]) {
    await chrome.type('[name=recipient]', recipient);
    await chrome.type('[name=amount]', amount);
    await chrome.click('[name=urgent]');
    await chrome.click('form button');
    await chrome.expect('#summary', `${amount} to ${recipient}, urgent`);
    await chrome.click('#confirm');
    await chrome.expect('#balance', left);
  }
  await chrome.evaluate('localStorage.clear()');
}

async function main([program, url, copies]) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'aite-floor-'));
  const chrome = new Chrome(program, profile);
  try {
    const { targetId } = await chrome.call('Target.createTarget', { url: 'about:blank' });
    chrome.sessionId = (await chrome.call('Target.attachToTarget', { targetId, flatten: true })).sessionId;
    await chrome.call('Page.enable');
    for (let copy = 0; copy < Number(copies); copy++) await payThree(chrome, url);
  } finally {
    chrome.sessionId = undefined;
    await Promise.race([once(chrome.child, 'exit'), chrome.call('Browser.close').then(() => once(chrome.child, 'exit'))]);
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`floor: ${error.message}`);
  process.exitCode = 1;
});
