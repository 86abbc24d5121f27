// The canvas and the page around it, through echo.c and gallery.c.
const assert = require('node:assert/strict');
const { execSync } = require('node:child_process');
const { it } = require('node:test');
const { pause, release, useBrowser } = require('./visit');

const visit = useBrowser();
const [BLACK, WHITE, ORANGE] = [[0, 0, 0], [255, 255, 255], [255, 161, 0]];

async function echo(test, options) {
  const game = await visit(test, release('echo'), options);
  await game.line(/^window/);
  await game.frames(3);
  return game;
}

for (const deviceScaleFactor of [1, 2, 3]) {
  it(`a ${deviceScaleFactor}x screen is drawn in its own pixels, and clicks land right`, async (test) => {
    const game = await echo(test, { viewport: { width: 200, height: 150, deviceScaleFactor } });
    const last = [200 * deviceScaleFactor - 1, 150 * deviceScaleFactor - 1];
    assert.deepEqual(await game.colors([[0, 5], [1, 5], [2, 5], [3, 5], last]), [BLACK, WHITE, BLACK, WHITE, ORANGE]);
    await game.click(150, 100);
    await game.line(/^press 300 200/);
  });
}

for (const [key, who, flag] of [['f', 'Lantern', 'small'], ['g', 'raylib', 'full']]) {
  it(`${who}'s fullscreen fills the screen, and the game follows when the browser ends it`, async (test) => {
    const game = await echo(test, { isFramed: true, viewport: null });
    await game.click(100, 100);
    await game.press(key);
    await game.line(new RegExp(`^window .*, full, raylib ${flag}`));
    const shown = () => game.frame.evaluate(() => innerWidth === screen.width && canvas.clientHeight === innerHeight);
    await game.until('the picture is as large as fits', shown);
    await game.playFor(500);
    const [width, height] = await game.frame.evaluate(() => [innerWidth, innerHeight]);
    await game.click(width / 2, height / 2);
    await game.line(/^press 200 150/);

    await game.frame.evaluate(() => document.exitFullscreen());
    await game.line(/^window 400 x 300, small, raylib small/);
    await game.playFor(500);
    await game.click(300, 200);
    await game.line(/^press 300 200/);
    assert.deepEqual(game.errors, []);
  });

  it(`the game follows when the browser refuses ${who}'s fullscreen`, async (test) => {
    const beforePage = () => (Element.prototype.requestFullscreen = () => Promise.reject(new TypeError('no')));
    const game = await echo(test, { beforePage });
    await game.press(key);
    await game.line(/refused fullscreen/);
    await game.page.setViewport({ width: 500, height: 400 });
    await game.line(/^window 500 x 400, small, raylib small/);
    assert.deepEqual(game.errors, []);
  });
}

it('a hidden tab falls silent, and comes back with no jump in time', async (test) => {
  const game = await echo(test);
  const buffers = () => game.page.evaluate('heard.buffers');
  await game.press('s');
  await game.until('the tone is heard', () => game.page.evaluate('heard.loudest > 0.1'));
  const other = await game.page.browser().newPage();
  await other.bringToFront();
  await game.until('the tab is hidden', () => game.page.evaluate('document.hidden'));
  await pause(1000);
  const before = await buffers();
  await pause(2000);
  assert.equal(await buffers(), before);

  await other.close();
  await game.page.bringToFront();
  await game.until('the tone is heard again', async () => (await buffers()) > before + 5);
  await game.frames(3);
  assert.deepEqual(game.lines.filter((line) => line.startsWith('jump')), []);
});

it("another script's error does not stop the game", async (test) => {
  const game = await echo(test);
  await game.page.addScriptTag({ content: 'setTimeout(() => { Promise.reject(new Error("a")); null.advert(); })' });
  await game.until('it has thrown', () => game.errors.length > 0);
  await game.press('a');
  await game.line(/^key 65/);
  assert.equal(await game.notice(), '');
});

const loseContext = () => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
const endings = {
  quits: [(game) => game.press('q'), /has ended/],
  crashes: [(game) => game.press('x'), /because of an error/],
  'loses its context': [(game) => game.page.evaluate(loseContext), /reset its graphics/],
};
for (const [how, [end, sentence]] of Object.entries(endings)) {
  it(`a game that ${how} falls silent, says so, and can be started again`, async (test) => {
    const game = await echo(test);
    await game.press('s');
    await game.until('the tone is heard', () => game.page.evaluate('heard.loudest > 0.1'));
    await end(game);
    await game.expectNotice(sentence);
    await pause(400);
    const before = await game.page.evaluate('heard.buffers');
    await pause(400);
    assert.equal(await game.page.evaluate('heard.buffers'), before);
    assert.equal(game.errors.length > 0, how !== 'quits', game.errors.join('\n'));
    await game.colors([], how.split(' ')[0]);
    await game.answerNotice();
    await game.line(/^window/);
  });
}

it('each kind of asset draws, at any size, and a game with its own loop ends cleanly', async (test) => {
  const game = await visit(test, release('gallery'), { viewport: { width: 384, height: 64 } });
  await game.line(/^entered/);
  await game.frames(5);
  const [shrunk, ...others] = await game.colors([0, 1, 2, 3].map((place) => [64 * place + 32, 32]), 'gallery');
  assert.ok(Math.abs(shrunk[0] - 128) < 12, `mipmaps make a checker grey, not ${shrunk}`);
  assert.deepEqual(others, [[255, 0, 0], [30, 160, 250], [250, 160, 30]]);
  const [clear, painted, photo] = await game.colors([[260, 32], [300, 32], [352, 32]]);
  const isNear = (color, wanted) => color.every((value, i) => Math.abs(value - wanted[i]) < 8);
  assert.deepEqual(clear, BLACK);
  assert.ok(isNear(painted, [42, 202, 82]) && isNear(photo, [208, 48, 128]), `${painted} and ${photo}`);
  assert.match(execSync(`cat '${release('gallery')}'/*.data`, { encoding: 'latin1' }), /WEBPVP8X/, 'nothing is lossy');

  await game.click(0, 0); // miniaudio logs an error if it is closed before the browser has let it start
  await game.playFor(300);
  await game.press('Escape');
  await game.line(/^ended/);
  await game.expectNotice(/has ended/);
  assert.deepEqual(game.errors, []);
});
