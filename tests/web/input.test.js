// Keys, clicks and touches, through echo.c.
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { release, useBrowser } = require('./visit');

const visit = useBrowser();
const viewport = { width: 400, height: 300 };

async function echo(test, options) {
  const game = await visit(test, release('echo'), { viewport, ...options });
  await game.line(/^window/);
  return game;
}

// Waits for that many lines of a kind, and then for any that should not follow.
async function seen(game, pattern, count) {
  const lines = () => game.lines.filter((line) => pattern.test(line));
  await game.until(`${count} of ${pattern}`, () => lines().length >= count);
  await game.frames(4);
  return lines();
}

// Frames come four times a second, so nearly every press begins and ends between two.
function slowFrames() {
  window.requestAnimationFrame = (callback) => setTimeout(callback, 250);
}

it('twenty instant keys, clicks and taps are each seen once', async (test) => {
  const game = await echo(test, { viewport: { ...viewport, hasTouch: true } });
  for (let i = 0; i < 20; i++) await game.press('a');
  assert.deepEqual(await seen(game, /^key/, 20), Array(20).fill('key 65'));
  const places = Array.from({ length: 20 }, (_, i) => `press ${10 + i} 40`);
  for (const act of [game.click, game.tap]) {
    game.lines = [];
    for (let i = 0; i < 20; i++) await act.call(game, 10 + i, 40);
    assert.deepEqual(await seen(game, /^press/, 20), places);
    assert.equal((await seen(game, /^release/, 20)).length, 20);
  }
  assert.deepEqual(game.errors, []);
});

it('they keep their order, even between slow frames', async (test) => {
  const game = await echo(test, { beforePage: slowFrames });
  await game.page.keyboard.type('aab a');
  await game.click(5, 6);
  await game.line(/^release 5 6/);
  const codes = game.passed.filter((line) => line.startsWith('char')).map((line) => line.slice(5));
  assert.equal(String.fromCharCode(...codes), 'aab a');
  assert.equal(game.passed.filter((line) => line === 'key 65').length, 3);
});

it('a resting finger does not block a tap', async (test) => {
  const game = await echo(test, { viewport: { ...viewport, hasTouch: true } });
  const resting = await game.page.touchscreen.touchStart(20, 280);
  await game.line(/^press 20 280/);
  await game.tap(200, 100);
  await game.line(/^press 200 100/);
  await game.line(/^release 200 100/);
  await resting.end();
  await game.line(/^touches 0/);
  assert.deepEqual(game.passed.filter((line) => /^(press|release)/.test(line)), []);
});

it("in a frame, the game leaves the page's text box its focus, and Tab leaves the game", async (test) => {
  const game = await echo(test, { isFramed: true, viewport: { width: 600, height: 500 } });
  await game.page.focus('input');
  await game.frame.evaluate(() => void setTimeout(() => location.reload()));
  await game.line(/^window/);
  await game.page.keyboard.type('hi');
  assert.equal(await game.page.$eval('input', (input) => input.value), 'hi');

  await game.click(100, 100);
  await game.line(/^release 100 100/);
  await game.press('Tab');
  await game.until('the box has the focus', () => game.page.evaluate(() => document.activeElement.tagName === 'INPUT'));
});

it('in a frame, a space is typed, the page does not scroll, and shortcuts are left to the browser', async (test) => {
  const game = await echo(test, { isFramed: true, viewport: { width: 600, height: 500 } });
  await game.click(100, 100);
  await game.line(/^release/);
  await game.press(' ', 'ArrowDown', 'PageDown');
  await game.line(/^char 32/);
  await game.playFor(400);
  assert.equal(await game.page.evaluate('scrollY'), 0);

  await game.frame.evaluate(() =>
    addEventListener('keydown', (event) => setTimeout(() => console.log(`${event.key}: ${event.defaultPrevented}`))),
  );
  await game.page.keyboard.down('Alt');
  await game.press('ArrowRight');
  await game.line(/^ArrowRight: false/);
});

it('a button that is released outside the frame does not stay down', async (test) => {
  const game = await echo(test, { isFramed: true, viewport: { width: 600, height: 500 } });
  await game.page.mouse.move(100, 100);
  await game.page.mouse.down();
  await game.line(/^press 100 100/);
  await game.page.mouse.move(550, 450, { steps: 4 });
  await game.page.mouse.up();
  await game.page.mouse.move(120, 120, { steps: 2 });
  await game.line(/^release/);
});
