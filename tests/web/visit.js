// A visit to a release, in the browser that LANTERN_BROWSER names: chromium or firefox.
const assert = require('node:assert/strict');
const { execSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { after } = require('node:test');
const { setTimeout: pause } = require('node:timers/promises');
const puppeteer = require('puppeteer-core');
const { Site } = require('./site');

const BUILD = path.join(__dirname, '../../build-web');
const BROWSER = process.env.LANTERN_BROWSER ?? 'chromium';
const PATIENCE_MS = 40_000;

const find = (...names) => execSync(names.map((name) => `command -v ${name}`).join(' || ')).toString().trim();

// Both have a real window, since without one Firefox has no WebGL and Chromium no larger screen.
function launch({ hasWebGl = true } = {}) {
  if (BROWSER === 'firefox') {
    return puppeteer.launch({
      browser: 'firefox',
      executablePath: process.env.LANTERN_FIREFOX ?? find('firefox-esr', 'firefox'),
      headless: false,
      extraPrefsFirefox: { 'dom.w3c_touch_events.enabled': 1, 'webgl.force-enabled': hasWebGl, 'webgl.disabled': !hasWebGl },
    });
  }
  return puppeteer.launch({
    executablePath: process.env.LANTERN_CHROMIUM ?? find('chromium', 'chromium-browser', 'google-chrome'),
    headless: false,
    args: [
      ...(hasWebGl ? ['--use-angle=gl', '--ignore-gpu-blocklist'] : ['--disable-3d-apis']),
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      '--disable-quic',
      '--disable-component-update',
      '--window-size=1100,1050',
    ],
  });
}

// Has `heard` keep the number of buffers that the page has played, and their loudest sample.
function listen() {
  window.heard = { buffers: 0, loudest: 0 };
  const create = AudioContext.prototype.createScriptProcessor;
  AudioContext.prototype.createScriptProcessor = function (...options) {
    const node = create.apply(this, options);
    const measure = (event) => {
      heard.buffers++;
      heard.loudest = Math.max(heard.loudest, ...event.outputBuffer.getChannelData(0));
    };
    // After the game's own handler, which fills the buffer.
    setTimeout(() => node.addEventListener('audioprocess', measure));
    return node;
  };
}

function setVariables(variables) {
  window.Module = { preRun: [() => Object.assign(ENV, variables)] };
}

class Visit {
  lines = []; // all that the console got
  errors = []; // its errors, WebGL's complaints, and uncaught exceptions

  // The options are those of Site.open, and these. `variables` are the game's environment. The visit ends with the test.
  static async open(test, browser, folder, { viewport, isFramed, variables, beforePage, ...options } = {}) {
    const visit = new Visit();
    const page = (visit.page = await browser.newPage());
    test.after(() => page.close());
    visit.site = await Site.open(test, folder, options);
    visit.address = `http://127.0.0.1:${visit.site.port}/${isFramed ? 'outer.html' : ''}`;
    await page.setViewport(viewport === undefined ? { width: 960, height: 540 } : viewport);
    page.on('pageerror', (error) => visit.errors.push(error.stack || error.message));
    page.on('console', (message) => {
      const text = message.text();
      visit.lines.push(text);
      if (message.type() === 'error' || /INVALID_|RENDER WARNING/.test(text)) visit.errors.push(text);
    });
    await page.evaluateOnNewDocument(listen);
    if (variables) await page.evaluateOnNewDocument(setVariables, variables);
    if (beforePage) await page.evaluateOnNewDocument(beforePage);
    await page.goto(visit.address);
    return visit;
  }

  async reload() {
    this.lines = [];
    await this.page.evaluate(() => void setTimeout(() => location.reload()));
    await pause(300);
  }

  // As by a link or a bookmark, with which a browser does not ask the server.
  async comeBack() {
    await this.page.goto('about:blank');
    [this.lines, this.site.requests] = [[], []];
    await this.page.goto(this.address).catch(() => {}); // the page may go on to another release
  }

  get frame() {
    return this.page.frames().at(-1);
  }

  // Waits until `check` gives something, and returns that.
  async until(what, check) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(50)) {
      const result = await check();
      if (result) return result;
    }
    return assert.fail(`never happened: ${what}\n${[...new Set([...this.lines, ...this.errors])].join('\n')}`);
  }

  // Waits for a line that matches, and forgets the lines up to it.
  async line(pattern) {
    const index = (await this.until(pattern, () => this.lines.findIndex((line) => pattern.test(line)) + 1)) - 1;
    this.passed = this.lines.splice(0, index + 1);
    return this.passed.at(-1).match(pattern);
  }

  // What the page says in front of the game, or "".
  notice() {
    return this.frame.evaluate(() => document.querySelector('#lantern-notice p')?.textContent ?? '');
  }

  async expectNotice(pattern) {
    await this.until(`a notice with ${pattern}`, async () => pattern.test(await this.notice()));
  }

  async answerNotice() {
    await this.frame.click('#lantern-notice button');
  }

  async frames(count) {
    for (let i = 0; i < count; i++) await this.frame.evaluate(() => new Promise(requestAnimationFrame));
  }

  // A game counts a slow frame as a tenth of a second, so both the time and enough frames must pass.
  async playFor(durationMs) {
    await Promise.all([pause(durationMs), this.frames(durationMs / 100)]);
  }

  // For a game with its log on the console. Waits for the scene, and for its fade to end.
  async arrive(scene) {
    await this.line(new RegExp(`scene .*\\b${scene}\\b`));
    await this.playFor(700);
  }

  // These are released at once.
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  click(x, y) {
    return this.page.mouse.click(x, y);
  }

  tap(x, y) {
    return this.page.touchscreen.tap(x, y);
  }

  // The page as the player sees it: [red, green, blue] at each of the points, which count the screen's own pixels.
  // With a name, the screenshot is kept.
  async colors(points, name) {
    const png = await this.page.screenshot({ encoding: 'base64', captureBeyondViewport: false });
    if (name) {
      fs.mkdirSync(path.join(BUILD, 'screenshots'), { recursive: true });
      fs.writeFileSync(path.join(BUILD, 'screenshots', `${name}-${BROWSER}.png`), png, 'base64');
    }
    return this.page.evaluate(async (base64, places) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      return places.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]);
    }, png, points);
  }
}

// Keeps a browser for the calling file's or suite's tests, and returns the function with which they open a folder.
function useBrowser(options) {
  let browser;
  after(async () => (await browser)?.close());
  return async (test, folder, visitOptions) => Visit.open(test, await (browser ??= launch(options)), folder, visitOptions);
}

const release = (name) => path.join(BUILD, 'release', name);
const STRICT_AND_LOGGED = { LANTERN_STRICT: '1', LANTERN_LOG: '/dev/stdout' };

module.exports = { BROWSER, BUILD, STRICT_AND_LOGGED, pause, release, useBrowser };
