// Records what loop.c gives to the browser's audio output, and compares every sample with the file's.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { it } = require('node:test');
const { BUILD, release, useBrowser } = require('./visit');

const visit = useBrowser();
const [LOOP_START, LOOP_END, CHECKED] = [7001, 20012, 60000];

// Runs the output at the file's rate, and keeps the left side. Silence is left out, since a slow frame may make some.
function record() {
  window.tape = [];
  window.AudioContext = class extends AudioContext {
    constructor() {
      super({ sampleRate: 48000 });
    }

    createScriptProcessor(...options) {
      const node = super.createScriptProcessor(...options);
      const keep = (event) => tape.push(...event.outputBuffer.getChannelData(0).filter((sample) => sample !== 0));
      // After the game's own handler, which fills the buffer.
      setTimeout(() => node.addEventListener('audioprocess', keep));
      return node;
    }
  };
}

for (const name of ['tagged', 'ruled']) {
  it(`music plays its intro once, and then loops to the sample (${name})`, async (test) => {
    const game = await visit(test, release('loop'), { variables: { MUSIC: `music/${name}.ogg` }, beforePage: record });
    await game.until('the game has started', () => game.page.evaluate('window.miniaudio?.devices.length'));
    await game.click(480, 270);
    await game.until('the loop has repeated', () => game.page.evaluate(`tape.length >= ${CHECKED}`));

    const tape = await game.page.evaluate(`tape.slice(0, ${CHECKED})`);
    const file = fs.readFileSync(path.join(BUILD, `tests/web/inputs/loop/${name}.raw`));
    tape.forEach((sample, at) => {
      const frame = at < LOOP_END ? at : LOOP_START + ((at - LOOP_START) % (LOOP_END - LOOP_START));
      assert.ok(Math.abs(sample * 32768 - file.readInt16LE(2 * frame)) <= 1, `sample ${at} is not frame ${frame}`);
    });
    assert.deepEqual(game.errors, []);
  });
}
