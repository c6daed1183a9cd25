const fs = require('node:fs');
const path = require('node:path');
const { test, expect, signIn, named } = require('./fixtures');

test("upload a picture, describe it and make it a post's featured image", async ({ page, api, runid }) => {
  await signIn(page);
  const content = '<!-- wp:paragraph --><p>Calm water.</p><!-- /wp:paragraph -->';
  const { id } = await api('POST', 'posts', { title: `Harbour ${runid}`, content, status: 'publish' });
  await page.goto(`/wp-admin/post.php?post=${id}&action=edit`);

  await named(page, 'button', 'Set featured image').click();
  await named(page, 'tab', 'Upload files').click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByText('Select Files', { exact: true }).click();
  await (await chooser).setFiles(path.join(__dirname, '../../../scripts/wordpress/files/harbour.png'));
  await expect(page.getByText('320 by 200 pixels', { exact: true })).toBeVisible();

  await page.getByLabel('Alt Text', { exact: true }).fill(`Boats at dawn ${runid}`);
  await page.keyboard.press('Tab');
  await expect(page.getByText('Saved.', { exact: true })).toBeVisible();
  await named(page.getByRole('dialog'), 'button', 'Set featured image').click();
  await expect(named(page, 'button', 'Replace Image')).toBeVisible();

  await named(page, 'button', 'Update').click();
  await expect(named(page, 'button', 'Dismiss this notice')).toContainText('Post updated.');

  await page.goto(`/harbour-${runid}/`);
  await expect(named(page, 'img', `Boats at dawn ${runid}`)).toBeVisible();

  const [picture] = (await api('GET', `posts/${id}?_embed=wp:featuredmedia`))._embedded['wp:featuredmedia'];
  expect(picture.alt_text).toBe(`Boats at dawn ${runid}`);
  expect(fs.readFileSync(path.join(process.env.WORDPRESS_UPLOADS, picture.media_details.file), 'latin1')).toContain('IEND');
});
