// A game from `lantern new`, unchanged.
const assert = require('node:assert/strict');
const path = require('node:path');
const { it } = require('node:test');
const { filesOf } = require('./site');
const { BUILD, STRICT_AND_LOGGED, useBrowser } = require('./visit');

const visit = useBrowser();
const GAME = path.join(BUILD, 'newcomer/build/web/release/game');
const isWarm = ([red, , blue]) => red > 180 && red > blue + 30;

it('a new game is split into parts, and is played with keys and the mouse', async (test) => {
  assert.ok(filesOf(GAME).pack.parts.some(({ when }) => when === 'ahead'));
  const game = await visit(test, GAME, { variables: STRICT_AND_LOGGED });
  await game.arrive('title');
  await game.press('Enter');
  await game.arrive('play');
  const places = [[320, 280], [320, 490]];
  assert.deepEqual((await game.colors(places)).map(isWarm), [true, false]);

  await game.page.keyboard.down('ArrowRight');
  await game.until('the chime of a star is heard, with no click yet', () => game.page.evaluate('heard.loudest > 0.01'));
  await game.page.keyboard.up('ArrowRight');

  await game.page.mouse.move(320, 480);
  await game.page.mouse.down();
  await game.until('the hero follows the mouse', async () => isWarm((await game.colors(places))[1]));
  await game.colors([], 'new-game');
  assert.deepEqual(game.errors, []);
});

it('it is played by touch', async (test) => {
  const viewport = { width: 480, height: 270, deviceScaleFactor: 2, hasTouch: true };
  const game = await visit(test, GAME, { variables: STRICT_AND_LOGGED, viewport });
  await game.arrive('title');
  await game.tap(240, 135);
  await game.arrive('play');
  await game.page.touchscreen.touchStart(160, 240);
  await game.page.mouse.move(400, 20); // as on a laptop with a touch screen
  await game.until('the hero follows the finger', async () => isWarm((await game.colors([[320, 490]]))[0]));
  assert.deepEqual(game.errors, []);
});
