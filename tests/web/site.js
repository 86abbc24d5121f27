// A static server on this machine. Like most hosts, it lets a browser keep every file for an hour.
const crypto = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const zlib = require('node:zlib');

// As on itch.io: a long page, with a text box, and the game in a frame from another site.
const outerPage = (port) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 3000px">
  <iframe src="http://localhost:${port}/index.html" allow="fullscreen; autoplay"
    style="display: block; border: 0; width: 400px; height: 300px"></iframe><input autofocus>`;

class Site {
  requests = []; // the names that have been asked for, in order
  sentBytes = 0;

  // `routes` may answer instead for the files whose names end with its keys: { '.wasm': (response, bytes) => ... }.
  // A test may change both properties at any time. The site closes with the test.
  static async open(test, folder, { routes = {}, compresses = false } = {}) {
    const site = Object.assign(new Site(), { folder, routes, compresses });
    const server = http.createServer((request, response) => site.answer(request, response));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    site.port = server.address().port;
    test.after(() => {
      server.closeAllConnections();
      server.close();
    });
    return site;
  }

  answer(request, response) {
    const name = path.basename(decodeURIComponent(request.url.split('?')[0])) || 'index.html';
    response.setHeader('Content-Type', name.endsWith('.html') ? 'text/html' : 'application/octet-stream');
    if (name === 'outer.html') return response.end(outerPage(this.port));
    this.requests.push(name);
    const file = path.join(this.folder, name);
    if (!fs.existsSync(file)) return response.writeHead(404).end();

    let bytes = fs.readFileSync(file);
    response.setHeader('Cache-Control', 'max-age=3600');
    if (this.compresses) {
      bytes = zlib.gzipSync(bytes);
      response.setHeader('Content-Encoding', 'gzip');
    }
    const route = Object.keys(this.routes).find((end) => name.endsWith(end));
    if (route) return this.routes[route](response, bytes);

    const tag = `"${crypto.createHash('md5').update(bytes).digest('hex')}"`;
    response.setHeader('ETag', tag);
    if (request.headers['if-none-match'] === tag) return response.writeHead(304).end();
    this.sentBytes += bytes.length;
    return response.end(bytes);
  }
}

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

// Each has a route, and the cause that the console should give.
const brokenReplies = {
  'is missing': [(response) => response.writeHead(404).end(), /not found.*HTTP 404/],
  'meets a failing server': [(response) => response.writeHead(503).end(), /HTTP 503/],
  'loses its connection': [
    (response, bytes) => response.setHeader('Content-Length', bytes.length).write('x', () => response.destroy()),
    /connection broke|cut short/,
  ],
  'is answered with a page': [(response) => response.end('<!doctype html>Log in'), /web page/],
  'is half uploaded': [(response, bytes) => response.end(bytes.subarray(0, bytes.length >> 1)), /cut short/],
};

// What the page of a release knows of its files.
function filesOf(folder) {
  const page = fs.readFileSync(path.join(folder, 'index.html'), 'utf8');
  return JSON.parse(page.match(/id="lantern-release"[^>]*>(.*?)<\/script>/s)[1]);
}

module.exports = { Site, brokenReplies, filesOf, inTwoHalves };
