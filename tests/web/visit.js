// A visit to a release folder: a server on this machine, and a page of headless Chromium.
const assert = require('node:assert/strict');
const { execSync } = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { after } = require('node:test');
const { setTimeout: pause } = require('node:timers/promises');
const { chromium } = require('playwright-core');

const BUILD = path.join(__dirname, '../../build-web');
const CONTENT_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const PATIENCE_MS = 90_000;

function launchBrowser() {
  const find = 'command -v chromium || command -v chromium-browser || command -v google-chrome';
  const executablePath = process.env.LANTERN_CHROMIUM ?? execSync(find).toString().trim();
  return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader', '--disable-quic'] });
}

// Sends no special headers. `routes` may answer for a file instead: { 'name': (response, bytes) => ... }.
async function serve(folder, routes) {
  const server = http.createServer((request, response) => {
    const name = path.basename(request.url) || 'index.html';
    const file = path.join(folder, name);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.setHeader('Content-Type', CONTENT_TYPES[path.extname(name)] ?? 'application/octet-stream');
    const bytes = fs.readFileSync(file);
    return routes[name] ? routes[name](response, bytes) : response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

class Visit {
  lines = []; // all that the console got
  errors = []; // its errors, WebGL's complaints, and uncaught exceptions

  // The visit ends with the test.
  static async open(test, browser, folder, { routes = {}, beforePage, quotaBytes } = {}) {
    const visit = new Visit();
    const server = await serve(folder, routes);
    const page = (visit.page = await browser.newPage({ viewport: { width: 960, height: 540 } }));
    test.after(async () => {
      await page.close();
      server.closeAllConnections();
      server.close();
    });
    page.on('pageerror', (error) => visit.errors.push(error.stack || error.message));
    page.on('console', (message) => {
      const text = message.text();
      visit.lines.push(text);
      if (message.type() === 'error' || /INVALID_|RENDER WARNING/.test(text)) visit.errors.push(text);
    });
    if (beforePage) await page.addInitScript(beforePage);
    const origin = `http://127.0.0.1:${server.address().port}`;
    if (quotaBytes) {
      const tools = await page.context().newCDPSession(page);
      await tools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: quotaBytes });
    }
    await page.goto(origin, { waitUntil: 'commit' });
    return visit;
  }

  async reload() {
    this.lines = [];
    await this.page.reload({ waitUntil: 'commit' });
  }

  // Waits until `check` gives something, and returns that.
  async until(what, check) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(50)) {
      const result = await check();
      if (result) return result;
    }
    return assert.fail(`never happened: ${what}\n${[...this.lines, ...this.errors].join('\n')}`);
  }

  line(pattern) {
    return this.until(pattern, () => this.lines.map((line) => line.match(pattern)).find(Boolean));
  }

  async frames(count) {
    for (let i = 0; i < count; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  // A game counts a slow frame as a tenth of a second, so both the time and enough frames must pass.
  async playFor(durationMs) {
    await Promise.all([pause(durationMs), this.frames(durationMs / 100)]);
  }

  // raylib looks at its input once a frame, so a press has to last for one.
  async press(key) {
    await this.page.keyboard.down(key);
    await this.frames(3);
    await this.page.keyboard.up(key);
    await this.frames(3);
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(3);
    await this.page.mouse.down();
    await this.frames(3);
    await this.page.mouse.up();
    await this.frames(3);
  }

  // The canvas as the player sees it: [red, green, blue] at each of the points. `file` gets a screenshot.
  async colors(points, file) {
    const png = await this.page.locator('canvas').screenshot({ path: file });
    return this.page.evaluate(async ([base64, places]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      return places.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]);
    }, [png.toString('base64'), points]);
  }
}

// Keeps a browser for the calling file's tests, and returns the function with which they open a folder.
function useBrowser() {
  const browser = launchBrowser();
  after(async () => (await browser).close());
  return async (test, folder, options) => Visit.open(test, await browser, folder, options);
}

const release = (name) => path.join(BUILD, 'release', name);
const screenshot = (name) => path.join(BUILD, 'screenshots', `${name}.png`);

module.exports = { BUILD, release, screenshot, useBrowser };
