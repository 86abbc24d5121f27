// make-inputs.js FOLDER: writes the assets of the games in this folder.
const { execFileSync } = require('node:child_process');
const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');

function write(name, bytes) {
  const file = path.join(process.argv[2], name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes);
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const size = Buffer.alloc(4);
  size.writeUInt32BE(data.length);
  // A gzip stream ends with the same checksum, least significant byte first.
  const checksum = Buffer.from(zlib.gzipSync(body, { level: 0 }).subarray(-8, -4)).reverse();
  return Buffer.concat([size, body, checksum]);
}

// `colorAt` gives 0xRRGGBBAA.
function writePng(name, width, height, colorAt) {
  const stride = 1 + 4 * width;
  const rows = Buffer.alloc(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rows.writeUInt32BE(colorAt(x, y) >>> 0, y * stride + 1 + 4 * x);
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  const pixels = chunk('IDAT', zlib.deflateSync(rows, { level: 1 }));
  write(name, Buffer.concat([signature, chunk('IHDR', header), pixels, chunk('IEND', Buffer.alloc(0))]));
}

// Red rises to the right and green downwards; the grain in blue gives the decoder work, as painted art does.
function mapColor(x, y) {
  const grain = Math.imul(Math.imul(x >> 1, 0x9e3779b1) ^ Math.imul(y >> 1, 0x85ebca6b), 0xc2b2ae35) >>> 30;
  return ((x >> 4) << 24) | ((y >> 4) << 16) | ((128 + grain) << 8) | 0xff;
}

const amber = () => 0xfaa01eff;

writePng('assets/logo.png', 64, 64, amber);
writePng('chapter/map.png', 4096, 4096, mapColor);
write('第一章/one.txt', 'one');
write('第二章/two.txt', 'two');

// The left half of each is one colour, and the right is noise, so that each needs a part of its own.
const rooms = { hall: 0xff0000ff, cave: 0x00ff00ff, tower: 0x0000ffff, 'extra/1': 0xffff00ff, 'extra/2': 0x00ffffff };
for (const [game, changes] of Object.entries({ journey: {}, journey_repainted: { hall: 0xffffffff } })) {
  for (const [name, color] of Object.entries({ ...rooms, ...changes })) {
    const noiseAt = (x, y) => crypto.createHash('md5').update(`${name} ${x} ${y}`).digest().readUInt32BE() | 0xff;
    writePng(`${game}/assets/${name}.png`, 256, 256, (x, y) => (x < 128 ? color : noiseAt(x, y)));
  }
  write(`${game}/assets/secret.txt`, Buffer.from('\ufeffsésame', 'utf16le'));
}

// Hebrew is written from the right, and Arabic joins its letters.
const po = (text) => `msgid "Hello"\nmsgstr "${text}"\n`;
write('words/assets/font.ttf', fs.readFileSync('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf'));
write('words/assets/lantern.toml', '[[asset]]\nmatch = "font.ttf"\nsubset = true\n');
write('words/assets/languages/de.po', po('Hallo'));
write('words/assets/languages/ar.po', po('مرحبا'));
write('words/assets/languages/de/motto.txt', 'Licht');
write('words/assets/languages/ar/motto.txt', 'نور');
write('words/assets/motto.txt', 'light');

writePng('gallery/assets/amber.png', 128, 128, amber);
writePng('gallery/assets/odd.png', 100, 60, (x, y) => ((x + y) % 2 ? 0xffffffff : 0x000000ff));
writePng('gallery/assets/halves.png', 6, 3, (x) => (x < 3 ? 0xff0000ff : 0x0000ffff));
writePng('gallery/assets/sky.png', 6 * 16, 16, amber);

// Both have grain, so that the pack keeps the first as lossy WebP and the second as the JPEG that it is.
const grainAt = (x, y) => crypto.createHash('md5').update(`${x} ${y}`).digest()[0] % 5;
writePng('gallery/assets/painted.png', 250, 250, (x, y) => (x < 50 ? 0 : 0x28c850ff + 0x01010100 * grainAt(x, y)));
write('gallery/assets/lantern.toml', '[[asset]]\nmatch = "painted.png"\nlossy = true\nmipmaps = true\n');
const photo = Buffer.alloc(3 * 128 * 128).map((_, i) => [200, 40, 120][i % 3] + 4 * grainAt(i, 0));
write('gallery/assets/photo.jpg', execFileSync('cjpeg', { input: Buffer.concat([Buffer.from('P6 128 128 255\n'), photo]) }));

write('gallery/assets/glsl100/swap.fs', `#version 100
precision mediump float;
varying vec2 fragTexCoord;
uniform sampler2D texture0;
void main() { gl_FragColor = texture2D(texture0, fragTexCoord).bgra; }
`);
write('gallery/assets/glsl330/swap.fs', '#version 330\nout vec4 color;\nvoid main() { color = vec4(1); }\n');
write('gallery/assets/card.mtl', 'newmtl face\nKd 1 1 1\nmap_Kd amber.png\n');
write('gallery/assets/card.obj', `mtllib card.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
vt 0.5 0.5
usemtl face
f 1/1 2/1 3/1 4/1
`);

// Noise at 48,000 Hz that stays well above zero, so that the test can tell it from silence. Both files loop from frame
// 7,001 up to 20,012: one by its comments, and one by a rule. Beside the assets are the samples that they decode to.
const noise = Int16Array.from({ length: 30000 }, (_, i) => 12000 + (Math.imul(i * i, 0x9e3779b1) >> 20));
const encode = ['-Q', '--raw', '--raw-chan=1', '--raw-rate=48000', '-', '-o', '-'];
for (const [name, comments] of [['tagged', ['-c', 'LoopStart=7001', '-c', 'LoopLength=13011']], ['ruled', []]]) {
  const ogg = execFileSync('oggenc', [...comments, ...encode], { input: noise });
  write(`loop/assets/music/${name}.ogg`, ogg);
  write(`loop/${name}.raw`, execFileSync('oggdec', ['-Q', '--raw', '-', '-o', '-'], { input: ogg }));
}
write('loop/assets/lantern.toml', '[[asset]]\nmatch = "music/ruled.ogg"\nloop_start = 0.145854\nloop_end = 0.416917\n');
