// Starting a game: its downloads, a new release at the same address, and what can go wrong.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { describe, it } = require('node:test');
const { brokenReplies, filesOf, inTwoHalves } = require('./site');
const { pause, release, useBrowser } = require('./visit');

const visit = useBrowser();
const JOURNEY = release('journey');
const files = filesOf(JOURNEY);
const [RED, WHITE] = [[255, 0, 0], [255, 255, 255]];

describe('a file that cannot be had gives the player a sentence, and the console the cause; a retry mends it', () => {
  const names = { script: files.script.url, wasm: files.wasm.url, data: files.pack.parts[1].url };
  for (const [kind, name] of Object.entries(names)) {
    for (const [fault, [route, cause]] of Object.entries(brokenReplies)) {
      it(`the ${kind} ${fault}`, async (test) => {
        const game = await visit(test, JOURNEY, { routes: { [name]: route } });
        await game.expectNotice(/^The game could not be downloaded/);
        assert.match((await game.line(/^lantern: .*/))[0], cause);
        assert.ok(game.passed.at(-1).includes(name));
        game.site.routes = {};
        await game.answerNotice();
        await game.line(/^entered hall/);
        assert.equal(await game.notice(), '');
      });
    }
  }
});

it('a download that stalls fails after 20 seconds', async (test) => {
  const game = await visit(test, JOURNEY, { routes: { '.wasm': inTwoHalves() } });
  await game.line(/nothing arrived for 20 seconds/);
  await game.expectNotice(/could not be downloaded/);
});

for (const compresses of [false, true]) {
  it(`the bar counts all bytes${compresses ? ', on a host that compresses' : ''}`, async (test) => {
    const route = inTwoHalves();
    const game = await visit(test, JOURNEY, { compresses, routes: { '.wasm': route } });
    const share = () => game.page.evaluate(() => document.querySelector('progress').value);
    await game.until('half of the wasm is counted', async () => (await share()) > 0.55);
    await pause(300);
    assert.ok((await share()) < 0.85);
    await game.colors([], 'bar');
    route.finish();
    await game.line(/^entered hall/);
  });
}

for (const isFramed of [false, true]) {
  it(`a returning player gets the new release whole, and only what has changed${isFramed ? ', in a frame' : ''}`, async (test) => {
    const game = await visit(test, JOURNEY, { isFramed });
    await game.line(/^entered hall/);
    await game.until('all has arrived', () => files.pack.parts.every(({ url }) => game.site.requests.includes(url)));
    await pause(500);
    assert.deepEqual(await game.colors([[10, 100]]), [RED]);
    await game.comeBack();
    await game.line(/^entered hall/);
    assert.deepEqual(new Set(game.site.requests), new Set(['index.html']));

    game.site.folder = release('journey_repainted');
    await game.comeBack();
    await game.line(/^entered hall/);
    await game.playFor(1000);
    assert.deepEqual(await game.colors([[10, 100]]), [WHITE]);
    const next = filesOf(game.site.folder);
    const asked = next.pack.parts.map(({ url }) => game.site.requests.includes(url));
    assert.deepEqual(asked, [true, true, false, false, false], "only the directory and the hall's picture are new");
    assert.deepEqual(game.errors, []);
  });
}

describe('in a browser with no WebGL', () => {
  const visitWithout = useBrowser({ hasWebGl: false });
  it('the player is told', async (test) => {
    const game = await visitWithout(test, JOURNEY);
    await game.expectNotice(/needs WebGL 2/);
    await game.colors([], 'no-webgl');
  });
});

it("the game's title is text", async (test) => {
  const title = '</title><script>alert(1)</script> & "Söhne"';
  const game = await visit(test, JOURNEY, { routes: { '.wasm': inTwoHalves() } });
  assert.equal(await game.page.title(), title);
});

it('the zip holds the folder, with index.html at its top, and every other file is named by its content', () => {
  const entries = execFileSync('cmake', ['-E', 'tar', 'tf', `${JOURNEY}.zip`]).toString().trim().split('\n');
  assert.deepEqual(entries.sort(), fs.readdirSync(JOURNEY).sort());
  assert.deepEqual(entries.filter((name) => !/\.[0-9a-f]{16}\./.test(name)), ['NOTICES.txt', 'index.html']);
});
