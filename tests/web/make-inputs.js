// make-inputs.js FOLDER: writes the assets of chapter.c.
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const size = Buffer.alloc(4);
  size.writeUInt32BE(data.length);
  // A gzip stream ends with the same checksum, least significant byte first.
  const checksum = Buffer.from(zlib.gzipSync(body, { level: 0 }).subarray(-8, -4)).reverse();
  return Buffer.concat([size, body, checksum]);
}

// `colorAt` gives 0xRRGGBBAA.
function writePng(file, side, colorAt) {
  if (fs.existsSync(file)) return;
  const stride = 1 + 4 * side;
  const rows = Buffer.alloc(stride * side);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) rows.writeUInt32BE(colorAt(x, y) >>> 0, y * stride + 1 + 4 * x);
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(side, 0);
  header.writeUInt32BE(side, 4);
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  const chunks = [chunk('IHDR', header), chunk('IDAT', zlib.deflateSync(rows, { level: 1 })), chunk('IEND', Buffer.alloc(0))];
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, Buffer.concat([signature, ...chunks]));
}

// Red rises to the right and green downwards; the grain in blue gives the decoder work, as painted art does.
function mapColor(x, y) {
  const grain = Math.imul(Math.imul(x >> 1, 0x9e3779b1) ^ Math.imul(y >> 1, 0x85ebca6b), 0xc2b2ae35) >>> 30;
  return ((x >> 4) << 24) | ((y >> 4) << 16) | ((128 + grain) << 8) | 0xff;
}

const folder = process.argv[2];
writePng(path.join(folder, 'assets/logo.png'), 64, () => 0xfaa01eff);
writePng(path.join(folder, 'chapter/map.png'), 4096, mapColor);
