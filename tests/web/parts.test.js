// The rest of a game's pack, which arrives while it is played.
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { brokenReplies, filesOf, inTwoHalves } = require('./site');
const { pause, release, useBrowser } = require('./visit');

const visit = useBrowser();
const JOURNEY = release('journey');
const { parts, scenes } = filesOf(JOURNEY).pack;
const [cave, tower, rest] = [parts[scenes.cave[0]].url, parts[scenes.tower[0]].url, parts.at(-1).url];
const never = () => {};

async function inTheHall(test, routes) {
  const game = await visit(test, JOURNEY, { routes });
  await game.line(/^entered hall/);
  return game;
}

it('the game starts without the later scenes, which then come nearest first', async (test) => {
  const route = inTwoHalves();
  const game = await inTheHall(test, { [cave]: route });
  await game.until('the cave is asked for', () => route.finish);
  assert.ok(!game.site.requests.includes(rest));
  route.finish();
  await game.until('the rest is asked for', () => game.site.requests.includes(rest));
  assert.deepEqual(game.site.requests.slice(-3), [cave, tower, rest]);
  assert.deepEqual(game.errors, []);
});

it('a change of scene waits for its files under the loading scene, with true progress', async (test) => {
  const route = inTwoHalves();
  const game = await inTheHall(test, { [cave]: route });
  await game.press('ArrowRight');
  await game.line(/^loading 0\.4[45]/);
  await pause(500);
  assert.deepEqual(game.lines, []);
  route.finish();
  await game.line(/^entered cave/);
  await game.frames(3);
  assert.deepEqual(await game.colors([[10, 10]]), [[0, 255, 0]]);
  assert.deepEqual(game.errors, []);
});

for (const [fault, [route, cause]] of Object.entries(brokenReplies)) {
  it(`if a scene's file ${fault}, the player is asked only at that scene, and can try again`, async (test) => {
    const game = await inTheHall(test, { [cave]: route });
    assert.match((await game.line(/^lantern: .*/))[0], cause);
    assert.equal(await game.notice(), '');
    await game.press('ArrowRight');
    await game.expectNotice(/next part of the game/);
    await game.colors([], 'retry');
    game.site.routes = {};
    await game.answerNotice();
    await game.line(/^entered cave/);
    await game.press('ArrowRight');
    await game.line(/^entered tower/);
  });
}

it('a retry leads to the new release, if that has taken the files away', async (test) => {
  const game = await inTheHall(test, { [cave]: brokenReplies['is missing'][0] });
  await game.press('ArrowRight');
  await game.expectNotice(/next part of the game/);
  game.site.folder = release('journey_repainted');
  await game.answerNotice();
  await game.line(/^entered hall/);
});

it('an asset that the scan cannot place loads in the background', async (test) => {
  const game = await inTheHall(test, { [cave]: never });
  await game.press('2');
  await game.until('it is drawn', async () => (await game.colors([[10, 10]]))[0].join() === '0,255,255');
  assert.deepEqual(game.errors, []);
});

it('a call that cannot return without its file waits for it', async (test) => {
  const game = await inTheHall(test, { [cave]: never });
  await game.press('1');
  await game.line(/^waited: sésame$/);
  assert.deepEqual(game.errors, []);
});

it('if that file cannot be had, the game stops with a sentence', async (test) => {
  const game = await inTheHall(test, { [cave]: never, [rest]: brokenReplies['is answered with a page'][0] });
  await game.press('1');
  await game.expectNotice(/^The game could not be downloaded/);
  await game.line(/web page/);
});

// The widths are those that hb-shape gives. Arabic that is not joined is wider.
for (const [tag, words] of [['de-AT', /^Hallo, Licht, 21\d$/], ['ar', /^مرحبا, نور, 19\d$/], ['fi', /^Hello, light/]]) {
  it(`a player whose language is ${tag} gets its words, and no other language's files`, async (test) => {
    const beforePage = `Object.defineProperties(navigator, {language: {value: '${tag}'}, languages: {value: ['${tag}']}})`;
    const game = await visit(test, release('words'), { beforePage });
    await game.line(words);
    await game.playFor(800);
    await game.colors([], `words-${tag}`);
    const optional = filesOf(release('words')).pack.parts.filter(({ when }) => when !== 'start' && when !== 'ahead');
    assert.equal(optional.length, 2);
    assert.equal(optional.filter(({ url }) => game.site.requests.includes(url)).length, tag === 'fi' ? 0 : 1);
    assert.deepEqual(game.errors, []);
  });
}
