const fs = require('node:fs');
const path = require('node:path');
const { test, expect, emptyFlow, text, node, open, deploy, fill } = require('./fixtures');

test('import a flow from a file, change its address and call it', async ({ page, request, runid }) => {
  const menu = page.locator('#red-ui-header-button-sidemenu');
  await open(page, emptyFlow);
  await menu.click();
  await text(page, 'Import').click();
  const chooser = page.waitForEvent('filechooser');
  await text(page, 'select a file to import').click();
  await (await chooser).setFiles(path.join(__dirname, '../../../scripts/node-red/files/greeting.json'));
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('link', { name: 'Greeting', exact: true }).click();

  await node(page, 'Request').dblclick();
  await page.getByLabel('Method', { exact: true }).selectOption('GET');
  await fill(page.getByLabel('URL', { exact: true }), `/hello-${runid}`);
  await page.getByRole('button', { name: 'Done' }).click();

  await deploy(page);
  await expect(async () => {
    expect((await (await request.get(`/hello-${runid}?name=Ada`)).json()).greeting).toBe('Hello, Ada');
  }).toPass();

  await menu.click();
  await text(page, 'Export').click();
  await text(page, 'current flow').click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect((await download).suggestedFilename()).toBe('flows.json');
  expect(fs.readFileSync(await (await download).path(), 'utf8')).toContain(`/hello-${runid}`);

  expect(fs.readFileSync(process.env.NODE_RED_FLOWS, 'utf8')).toContain(`/hello-${runid}`);
});
