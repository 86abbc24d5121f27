// Saves in IndexedDB, through saves.c.
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { BROWSER, release, useBrowser } = require('./visit');

const visit = useBrowser();

function call(game, name, ...values) {
  const types = values.map((value) => typeof value);
  return game.page.evaluate((options) => Module.ccall(...options), [name, 'string', types, values]);
}

async function settled(game, name) {
  await game.until(`${name} is not pending`, async () => (await call(game, 'status_of', name)) !== 'pending');
  return call(game, 'status_of', name);
}

// Both give what `main` found in the save.
const started = async (game) => (await game.line(/^started with: (.*)/))[1];
const restarted = (game) => game.reload().then(() => started(game));

// Runs one request on the database, as another page of the same site could.
function ask(game, method, ...values) {
  return game.page.evaluate(async ([name, [first, ...others]]) => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const saves = (await answer(indexedDB.open('lantern'))).transaction('saves', 'readwrite').objectStore('saves');
    const result = await answer(saves[name](Array.isArray(first) ? new Uint8Array(first) : first, ...others));
    return result instanceof Uint8Array ? [...result] : result;
  }, [method, values]);
}

it('saves are seen at once, outlast their store, and are there when main starts again', async (test) => {
  const game = await visit(test, release('saves'));
  assert.equal(await started(game), 'not found');
  const seen = await game.page.evaluate(() => {
    const run = (name, ...values) => Module.ccall(name, 'string', values.map(() => 'string'), values);
    for (let i = 0; i <= 50; i++) run('write_text', 'slot', `text ${i}`);
    run('write_text', 'Zoë/slot', '');
    run('write_text', 'gone', 'soon');
    run('remove_save', 'gone');
    const answers = [run('status_of', 'slot'), run('read_text', 'slot'), run('read_text', 'gone'), run('list_saves')];
    run('open_store', 'Other game');
    return [...answers, run('list_saves')];
  });
  assert.deepEqual(seen, ['pending', 'text 50', 'not found', 'Zoë/slot|slot|', '']);

  await call(game, 'open_store', 'Moth');
  assert.deepEqual([await settled(game, 'slot'), await settled(game, 'gone')], ['ok', 'not found']);
  assert.equal(await restarted(game), 'text 50');
  assert.equal(await call(game, 'list_saves'), 'Zoë/slot|slot|');
  assert.equal(await call(game, 'write_text', 'nul', ''), 'bad name');
  assert.equal(game.errors.length, 1, game.errors.join('\n'));
});

it('a reload in the middle of a write leaves the old save or the new one', async (test) => {
  const game = await visit(test, release('saves'));
  await started(game);
  await call(game, 'write_text', 'slot', 'old');
  await settled(game, 'slot');
  await call(game, 'write_noise', 'large', 10_000_000);
  await call(game, 'write_text', 'slot', 'new');
  assert.match(await restarted(game), /^(old|new)$/);
  await call(game, 'read_text', 'large');
  assert.deepEqual(game.errors, []);
});

it('a damaged save is reported, and kept when the game writes over it', async (test) => {
  const game = await visit(test, release('saves'));
  await started(game);
  await ask(game, 'put', [1, 2, 3], 'Moth/slot.save');
  assert.equal(await restarted(game), 'bad data');
  assert.match(game.errors[0], /^lantern: save 'slot': .* is damaged/);
  await call(game, 'write_text', 'slot', 'good');
  assert.equal(await settled(game, 'slot'), 'ok');
  const [good, kept, ...others] = await ask(game, 'getAllKeys');
  assert.deepEqual([good, await ask(game, 'get', kept), others], ['Moth/slot.save', [1, 2, 3], []]);
  assert.equal(await call(game, 'list_saves'), 'slot|');
});

const skip = BROWSER === 'firefox' && 'only Chromium lets a test set a quota';
it('full storage gives a status and a report, and the old save stays', { skip }, async (test) => {
  // The quota must be set before the game first opens its database.
  const blank = (response) => response.writeHead(200, { 'Cache-Control': 'no-store' }).end();
  const game = await visit(test, release('saves'), { routes: { 'index.html': blank } });
  const tools = await game.page.createCDPSession();
  await tools.send('Storage.overrideQuotaForOrigin', { origin: new URL(game.address).origin, quotaSize: 1_000_000 });
  game.site.routes = {};
  await restarted(game);
  await call(game, 'write_text', 'slot', 'old');
  await settled(game, 'slot');
  assert.equal(await call(game, 'write_noise', 'slot', 5_000_000), 'ok');
  assert.equal(await settled(game, 'slot'), 'input or output error');
  await game.line(/^lantern: save 'slot': the browser's storage is full/);
  assert.equal(await call(game, 'read_text', 'slot'), 'old');
  assert.equal(await restarted(game), 'old');
});

const refusals = {
  throws: () => Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('no', 'SecurityError'); } }),
  'never answers': () => (IDBFactory.prototype.open = () => ({})),
};
for (const [how, beforePage] of Object.entries(refusals)) {
  it(`the game starts, and is told, if the browser's storage ${how}`, async (test) => {
    const game = await visit(test, release('saves'), { beforePage });
    assert.equal(await started(game), 'input or output error');
    assert.equal(await call(game, 'write_text', 'slot', 'text'), 'input or output error');
    assert.equal(game.errors.length, 2, game.errors.join('\n'));
    assert.match(game.errors[1], /^lantern: save 'slot': the browser refuses to store data/);
  });
}
