// The example, at a desk and on a phone.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const { it } = require('node:test');
const { filesOf } = require('./site');
const { STRICT_AND_LOGGED, release, useBrowser } = require('./visit');

const visit = useBrowser();
const WICK = release('wick');
const isWarm = ([red, , blue]) => red > 180 && red > blue + 30;

async function atTheTitle(test, options) {
  const game = await visit(test, WICK, { variables: STRICT_AND_LOGGED, ...options });
  await game.arrive('title');
  return game;
}

it('it needs at most 1,000 KB before its title, and 600 KB of that is wasm', async (test) => {
  const { pack, wasm } = filesOf(WICK);
  // The later scenes' files never come, so the title cannot have needed them.
  const later = Object.values(pack.scenes).flat().map((number) => [pack.parts[number].url, () => {}]);
  const game = await visit(test, WICK, { variables: STRICT_AND_LOGGED, compresses: true, routes: Object.fromEntries(later) });
  await game.line(/scene .*title/);
  const wasmBytes = zlib.gzipSync(fs.readFileSync(path.join(WICK, wasm.url))).length;
  test.diagnostic(`${game.site.sentBytes} bytes, of which ${wasmBytes} are wasm`);
  assert.ok(game.site.sentBytes <= 1_000_000 && wasmBytes <= 600_000);
});

it('it can be won with quick keys, has music, and remembers the win and the settings', async (test) => {
  const game = await atTheTitle(test);
  await game.colors([], 'wick-title');
  await game.click(385, 494);
  await game.arrive('menu');
  await game.click(268, 194);
  await game.arrive('level');
  const [start, goal] = [[252, 262], [706, 230]];
  assert.deepEqual((await game.colors([start, goal], 'wick-level')).map(isWarm), [true, false]);

  await game.page.keyboard.down('Control');
  await game.press('ArrowRight');
  await game.page.keyboard.up('Control');
  for (const ways of ['Right Right Up Right Right', 'Down Down Up Right Right']) {
    await game.press(...ways.split(' ').map((way) => `Arrow${way}`));
    await game.playFor(600);
  }
  await game.arrive('win');
  assert.deepEqual((await game.colors([start, goal], 'wick-win')).map(isWarm), [false, true]);
  assert.ok((await game.page.evaluate('heard.loudest')) > 0.01, 'nothing was heard');

  await game.click(385, 494);
  await game.arrive('menu');
  await game.click(690, 494);
  await game.arrive('settings');
  const slider = [[760, 130]];
  assert.deepEqual((await game.colors(slider)).map(isWarm), [true]);
  for (let repeat = 0; repeat < 5; repeat++) await game.page.keyboard.down('ArrowLeft').then(() => game.frames(2));
  await game.page.keyboard.up('ArrowLeft');
  await game.playFor(1500);

  await game.reload();
  await game.arrive('title');
  await game.click(385, 494);
  await game.arrive('menu');
  assert.deepEqual((await game.colors([[268, 142], [480, 142]], 'wick-remembered')).map(isWarm), [true, false]);
  await game.click(690, 494);
  await game.arrive('settings');
  assert.deepEqual((await game.colors([[640, 130], [730, 130]], 'wick-settings')).map(isWarm), [true, false]);
  assert.deepEqual(game.errors, []);
});

it('it follows the size of the window, and so does its mouse', async (test) => {
  const game = await atTheTitle(test);
  await game.page.setViewport({ width: 480, height: 470 });
  await game.playFor(300);
  const [bar, sky] = await game.colors([[240, 95], [240, 105]], 'wick-letterbox');
  assert.deepEqual(bar, [0, 0, 0]);
  assert.notDeepEqual(sky, [0, 0, 0]);
  await game.click(385 / 2, 100 + 494 / 2);
  await game.arrive('menu');
  assert.deepEqual(game.errors, []);
});

// The cells of a shortest way through a level, each as [column, row] from the middle of the pond.
function solve(number) {
  const text = fs.readFileSync(path.join(__dirname, `../../examples/wick/assets/levels/${number}.txt`), 'utf8');
  const rows = text.split('\n\n')[1].trim().split('\n').map((row) => row.split(' '));
  const [width, start] = [rows[0].length, rows.flat().indexOf('@')];
  const states = [{ tiles: rows.flat(), way: [start], wick: Number(text.match(/wick: (\d+)/)[1]) }];
  const known = new Set();
  for (const { tiles, way, wick } of states) {
    if (!tiles.includes('c')) return way.map((at) => [(at % width) - (width - 1) / 2, Math.floor(at / width) - (rows.length - 1) / 2]);
    const at = way.at(-1);
    for (const to of [at - width, at + width, at % width > 0 ? at - 1 : -1, at % width < width - 1 ? at + 1 : -1]) {
      if (wick === 0 || (tiles[to] ?? '.') === '.') continue;
      const next = tiles.with(at, tiles[at] === '*' ? '.' : 'o').with(to, tiles[to] === '*' ? '*' : 'o');
      const key = next.join('') + to;
      if (!known.has(key)) states.push({ tiles: next, way: [...way, to], wick: wick + (tiles[to] === '+' ? 4 : -1) });
      known.add(key);
    }
  }
  return assert.fail(`level ${number} has no solution`);
}

it('it can be finished on an upright phone, by taps and swipes, with a thumb resting on the screen', async (test) => {
  const viewport = { width: 390, height: 844, deviceScaleFactor: 2, hasTouch: true };
  const game = await atTheTitle(test, { viewport });
  const zoom = 390 / 540;
  const onScreen = (x, y) => [Math.round(x * zoom), Math.round(422 + (y - 480) * zoom)];
  const tap = (x, y) => game.tap(...onScreen(x, y));

  await game.colors([], 'phone-title');
  await tap(270, 890);
  await game.arrive('settings');
  await game.colors([], 'phone-settings');
  await tap(270, 896);
  await game.playFor(700);
  await tap(270, 806);
  await game.arrive('menu');
  await game.colors([], 'phone-menu');
  await tap(146, 220);

  for (let number = 1; number <= 6; number++) {
    await game.arrive('level');
    await game.colors([], `phone-level-${number}`);
    await game.tap(195, 830); // the black bar
    const thumb = number === 3 ? await game.page.touchscreen.touchStart(...onScreen(20, 700)) : null;
    const way = solve(number);
    for (let hop = 1; hop < way.length; hop++) {
      const [column, row] = way[hop];
      if (number === 2) {
        const finger = await game.page.touchscreen.touchStart(195, 600);
        await finger.move(195 + 60 * (row - way[hop - 1][1]), 600 + 60 * (column - way[hop - 1][0]));
        await finger.end();
      } else {
        await tap(270 + 76 * row, 500 + 64 * column);
      }
      await game.frames(3);
      await game.playFor(100);
    }
    await thumb?.end();
    await game.arrive('win');
    await game.colors([], `phone-win-${number}`);
    await tap(number < 6 ? 394 : 270, 896);
  }
  await game.arrive('menu');
  assert.deepEqual(game.errors, []);
});
