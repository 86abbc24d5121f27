// Fetching a pack and loading from it, in a plain raylib game with either kind of loop.
const assert = require('node:assert/strict');
const { describe, it } = require('node:test');
const { release, screenshot, useBrowser } = require('./visit');

const visit = useBrowser();
const LOGO = [250, 160, 30];

// A route that sends half of the file, and the rest when `finish` is called.
function inTwoHalves() {
  const route = (response, bytes) => {
    const half = bytes.length >> 1;
    response.setHeader('Content-Length', bytes.length).write(bytes.subarray(0, half));
    route.finish = () => response.end(bytes.subarray(half));
    response.on('close', () => (route.closed = true));
  };
  return route;
}

for (const loop of ['callback', 'asyncify']) {
  it(`a pack is fetched with progress, mounted, and loaded across frames (${loop})`, async (test) => {
    const route = inTwoHalves();
    const game = await visit(test, release(`chapter_${loop}`), { routes: { 'chapter.pack': route } });
    await game.line(/^progress 0\.[1-5]/);
    assert.deepEqual(await game.colors([[288, 32]]), [LOGO], 'the game draws while the pack is on its way');
    route.finish();

    const [summary, status, frames] = await game.line(/^map: (.*) in (\d+) frames.*/);
    assert.equal(status, 'ok');
    assert.ok(frames > 1, 'the image was loaded in one frame');
    test.diagnostic(summary);
    await game.line(/^unmount: ok/);

    const progress = game.lines.filter((line) => line.startsWith('progress')).map((line) => Number(line.split(' ')[1]));
    assert.deepEqual(progress, progress.toSorted((a, b) => a - b));
    assert.equal(progress.at(-1), 1);

    await game.frames(3);
    const points = [[0, 0], [255, 0], [100, 200], [255, 255]];
    const colors = await game.colors(points, screenshot(`chapter-${loop}`));
    assert.deepEqual(colors.map(([red, green]) => [red, green]), points);
    assert.deepEqual(game.errors, []);
  });
}

describe('a fetch that fails is reported once, and the game goes on', () => {
  const failures = {
    'the server lacks the file': [(response) => response.writeHead(404).end(), /not found.*HTTP 404/],
    'the server fails': [(response) => response.writeHead(503).end(), /HTTP 503/],
    'the connection breaks': [(response) => response.destroy(), /connection broke/],
    'the server sends a page instead': [(response) => response.end('<!doctype html>Log in'), /HTML|web page/],
    'the file is cut short': [(response, bytes) => response.end(bytes.subarray(0, 9000)), /cut short/],
  };
  for (const [name, [route, cause]] of Object.entries(failures)) {
    it(name, async (test) => {
      const game = await visit(test, release('chapter_callback'), { routes: { 'chapter.pack': route } });
      assert.notEqual((await game.line(/^fetch: (.*)/))[1], 'ok');
      assert.deepEqual(await game.colors([[288, 32]]), [LOGO]);
      const reports = game.lines.filter((line) => line.startsWith('lantern:'));
      assert.equal(reports.length, 1);
      assert.match(reports[0], /'chapter\.pack'/);
      assert.match(reports[0], cause);
    });
  }
});

it('destroying a fetch stops its download in silence', async (test) => {
  const route = inTwoHalves();
  const game = await visit(test, release('chapter_callback'), { routes: { 'chapter.pack': route } });
  await game.line(/^progress 0\.[1-5]/);
  await game.press('Escape');
  await game.until('the connection closes', () => route.closed);
  assert.deepEqual(game.errors, []);
});

it('the page says so when the game itself cannot be downloaded', async (test) => {
  const routes = { 'chapter_callback.data': (response) => response.writeHead(404).end() };
  const game = await visit(test, release('chapter_callback'), { routes });
  await game.page.getByText(/The game has stopped.*chapter_callback\.data/).waitFor();
});
