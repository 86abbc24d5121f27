// run.js [FILE...]: runs the tests, one file after another.
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

// Fullscreen and hidden tabs need a window manager, and Firefox plays nothing without a sound server. Where these two
// are not installed, the desktop's own serve.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lantern-'));
const socket = path.join(folder, 'sound');
const modules = ['module-null-sink', `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
const soundOptions = ['-n', '--exit-idle-time=-1', '--use-pid-file=no', ...modules.flatMap((module) => ['-L', module])];
const start = (command, options) =>
  spawn(command, options, { stdio: 'ignore', env: { ...process.env, XDG_RUNTIME_DIR: folder } }).on('error', () => {});
const [manager, sound] = [start('openbox', []), start('pulseaudio', soundOptions)];
if (sound.pid) process.env.PULSE_SERVER = `unix:${socket}`;

const all = fs.readdirSync(__dirname).filter((name) => name.endsWith('.test.js'));
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  const { status } = spawnSync(process.execPath, ['--test-reporter=spec', path.join(__dirname, name)], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
manager.kill();
sound.kill();
fs.rmSync(folder, { recursive: true, force: true });
