// BROWSER is the executable to drive, BASE_URL the app, and SCRATCH a folder to write in.
module.exports = {
  workers: 1,
  retries: 0,
  timeout: 120_000,
  expect: { timeout: 10_000 },
  reporter: 'dot',
  outputDir: `${process.env.SCRATCH}/playwright`,
  use: {
    baseURL: process.env.BASE_URL,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: process.env.BROWSER,
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
    },
  },
};
