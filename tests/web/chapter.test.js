// Fetching a pack and loading from it, in a plain raylib game with either kind of loop.
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { brokenReplies, inTwoHalves } = require('./site');
const { release, useBrowser } = require('./visit');

const visit = useBrowser();
const LOGO = [250, 160, 30];
const viewport = { width: 320, height: 256 };
const open = (test, routes, options) => visit(test, release('chapter_callback'), { routes, viewport, ...options });

for (const [loop, compresses] of [['callback', true], ['asyncify', false]]) {
  it(`a pack is fetched with progress, mounted, and loaded across frames (${loop})`, async (test) => {
    const route = inTwoHalves();
    const game = await visit(test, release(`chapter_${loop}`), { routes: { '.pack': route }, viewport, compresses });
    await game.until('half has come', () => game.lines.some((line) => /^progress 0\.[3-6]/.test(line)));
    assert.deepEqual(await game.colors([[288, 32]]), [LOGO], 'the game draws while the pack is on its way');
    route.finish();

    const [summary, status, frames] = await game.line(/^map: (.*) in (\d+) frames.*/);
    assert.equal(status, 'ok');
    assert.ok(frames > 1, 'the image was loaded in one frame');
    test.diagnostic(summary);
    const progress = game.passed.filter((line) => line.startsWith('progress')).map((line) => Number(line.split(' ')[1]));
    assert.deepEqual(progress, progress.toSorted((a, b) => a - b));
    assert.equal(progress.at(-1), 1);

    await game.frames(3);
    const points = [[0, 0], [255, 0], [100, 200], [255, 255]];
    const colors = await game.colors(points, `chapter-${loop}`);
    assert.deepEqual(colors.map(([red, green]) => [red, green]), points);

    game.site.requests = [];
    await game.press('Enter');
    await game.line(/^fetch: ok/);
    assert.deepEqual(game.site.requests, [], 'a pack that is mounted is not fetched again');
    await game.press('u');
    await game.line(/^unmount: ok/);
    assert.deepEqual(game.errors, []);
  });
}

for (const [fault, [route, cause]] of Object.entries(brokenReplies)) {
  it(`a pack that ${fault} is reported once, and a retry asks the server again`, async (test) => {
    const game = await open(test, { '.pack': route });
    assert.notEqual((await game.line(/^fetch: (.*)/))[1], 'ok');
    assert.deepEqual(await game.colors([[288, 32]]), [LOGO]);
    const reports = game.passed.filter((line) => line.startsWith('lantern:'));
    assert.equal(reports.length, 1);
    assert.match(reports[0], /'chapter\.pack'/);
    assert.match(reports[0], cause);
    game.site.routes = {};
    await game.press('Enter');
    await game.line(/^fetch: ok/);
  });
}

it('destroying a fetch stops its download in silence', async (test) => {
  const route = inTwoHalves();
  const game = await open(test, { '.pack': route });
  await game.line(/^progress 0\.[1-5]/);
  await game.press('Escape');
  await game.until('the connection closes', () => route.closed);
  assert.deepEqual(game.errors, []);
});

it('packs whose names are not ASCII are told apart', async (test) => {
  const game = await open(test);
  await game.line(/^map: ok/);
  await game.press('c');
  await game.line(/^both chapters/);
});

it("a page of the game's own hears of the download, and keeps the keys for its text box", async (test) => {
  const game = await visit(test, release('chapter_asyncify'));
  await game.line(/^map: ok/);
  assert.match(await game.page.$eval('output', (output) => output.textContent), /Downloading\.\.\. \(\d+\/\d+\)/);
  await game.page.type('input', 'u ux');
  await game.press('Backspace');
  assert.equal(await game.page.$eval('input', (input) => input.value), 'u u');
  assert.deepEqual(game.lines, []);
});
