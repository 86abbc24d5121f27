// The example, a game from `lantern new` and gallery.c, played with the mouse and the keyboard.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { it } = require('node:test');
const { BUILD, release, screenshot, useBrowser } = require('./visit');

const visit = useBrowser();

// Keeps the loudest sample that the page has played.
function listen() {
  window.loudest = 0;
  const create = AudioContext.prototype.createScriptProcessor;
  AudioContext.prototype.createScriptProcessor = function (...options) {
    const node = create.apply(this, options);
    const measure = (event) => (loudest = Math.max(loudest, ...event.outputBuffer.getChannelData(0)));
    // After the game's own handler, which fills the buffer.
    setTimeout(() => node.addEventListener('audioprocess', measure));
    return node;
  };
}

// Opens a game in strict mode, with its log on the console.
function play(test, folder) {
  const settings = "Module.preRun = [() => Object.assign(ENV, { LANTERN_STRICT: '1', LANTERN_LOG: '/dev/stdout' })];";
  const routes = { [`${path.basename(folder)}.js`]: (response, script) => response.end(settings + script) };
  return visit(test, folder, { routes, beforePage: listen });
}

// Waits for the scene, and for its fade to end.
async function arrive(game, scene) {
  await game.line(new RegExp(`scene .*\\b${scene}\\b`));
  await game.playFor(1000);
}

const isWarm = ([red, , blue]) => red > 180 && red > blue + 30;

it('the example can be won, with music, and remembers it', async (test) => {
  const game = await play(test, release('wick'));
  await arrive(game, 'title');
  await game.colors([], screenshot('wick-title'));
  await game.click(385, 494);
  await arrive(game, 'menu');
  await game.colors([], screenshot('wick-menu'));
  await game.click(268, 194);
  await arrive(game, 'level');
  const [start, goal] = [[252, 262], [706, 230]];
  assert.deepEqual((await game.colors([start, goal], screenshot('wick-level'))).map(isWarm), [true, false]);

  for (const way of 'Right Right Up Right Right Down Down Up Right Right'.split(' ')) {
    await game.press(`Arrow${way}`);
    await game.playFor(300);
  }
  await arrive(game, 'win');
  assert.deepEqual((await game.colors([start, goal], screenshot('wick-win'))).map(isWarm), [false, true]);
  assert.ok((await game.page.evaluate('loudest')) > 0.01, 'nothing was heard');
  assert.deepEqual(game.errors, []);

  await game.reload();
  await arrive(game, 'title');
  await game.click(385, 494);
  await arrive(game, 'menu');
  const flames = [[268, 142], [480, 142]];
  assert.deepEqual((await game.colors(flames, screenshot('wick-remembered'))).map(isWarm), [true, false]);
});

it('the example follows the size of the window, and so does its mouse', async (test) => {
  const game = await play(test, release('wick'));
  await arrive(game, 'title');
  await game.page.setViewportSize({ width: 480, height: 470 });
  await game.playFor(300);
  const [bar, sky] = await game.colors([[240, 95], [240, 105]], screenshot('wick-letterbox'));
  assert.deepEqual(bar, [0, 0, 0]);
  assert.notDeepEqual(sky, [0, 0, 0]);
  await game.click(385 / 2, 100 + 494 / 2);
  await arrive(game, 'menu');
  assert.deepEqual(game.errors, []);
});

it('each kind of asset draws under WebGL 1, and a game with its own loop ends cleanly', async (test) => {
  const game = await visit(test, release('gallery'));
  await game.line(/^entered/);
  await game.frames(5);
  const [amber, swapped] = [[250, 160, 30], [30, 160, 250]];
  const squares = [0, 1, 2, 3].map((place) => [64 * place + 32, 32]);
  assert.deepEqual(await game.colors(squares, screenshot('gallery')), [amber, amber, swapped, amber]);

  await game.click(0, 0); // miniaudio logs an error if it is closed before the browser has let it start
  await game.press('Escape');
  await game.line(/^ended/);
  assert.equal(game.errors.length, 1, game.errors.join('\n'));
  assert.match(game.errors[0], /^lantern: texture 'odd\.png.*powers? of two/);
});

it('the zip holds the folder, with index.html at its top', () => {
  const entries = execFileSync('cmake', ['-E', 'tar', 'tf', `${release('wick')}.zip`]).toString().trim().split('\n');
  assert.deepEqual(entries.sort(), fs.readdirSync(release('wick')).sort());
  assert.ok(entries.includes('index.html'));
});

it('a new game runs unchanged', async (test) => {
  const game = await play(test, path.join(BUILD, 'newcomer/build/web/release/game'));
  await arrive(game, 'title');
  await game.press('Enter');
  await arrive(game, 'play');
  const places = [[320, 280], [320, 490]];
  assert.deepEqual((await game.colors(places)).map(isWarm), [true, false]);

  await game.page.keyboard.down('ArrowRight');
  await game.until('the chime of a star is heard, with no click yet', () => game.page.evaluate('loudest > 0.01'));
  await game.page.keyboard.up('ArrowRight');

  await game.page.mouse.move(320, 480);
  await game.page.mouse.down();
  await game.until('the hero follows the mouse', async () => isWarm((await game.colors(places))[1]));
  await game.colors([], screenshot('new-game'));
  assert.deepEqual(game.errors, []);
});
