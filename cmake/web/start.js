// Downloads what the game needs to start, and starts it. `lantern page` puts this in the page, after the release's
// description, download.js, notice.js and parts.js.
const NOT_DOWNLOADED = 'The game could not be downloaded. Check your connection, and try again.';
const CRASHED = 'The game has stopped because of an error.';
const { id, dataset, textContent } = document.getElementById('lantern-release');
const release = JSON.parse(textContent);
const module = (window.Module ??= {});
let hasStopped = false;

// The first reason stands, since one failure brings others.
function stop(sentence, label = 'Try again') {
  if (hasStopped) return;
  hasStopped = true;
  module.onStop?.();
  notice.ask(sentence, label, () => location.reload());
}

// A browser may show its old copy of the page, and in a frame it does so even after a reload.
// If the server has another release, this goes there, and does not return.
async function followRelease() {
  const address = new URL(location.href);
  let latest;
  try {
    const response = await fetch(address, { cache: 'no-cache', signal: AbortSignal.timeout(5000) });
    latest = new DOMParser().parseFromString(await response.text(), 'text/html').getElementById(id).dataset.name;
  } catch {
    return; // the player is offline, and may have all the files
  }
  if (latest === dataset.name || latest === address.searchParams.get('release')) return;
  address.searchParams.set('release', latest);
  location.replace(address);
  await new Promise(() => {});
}

// The files of this release may have gone with its successor.
function offerRetry(retry) {
  if (hasStopped) return;
  if (!retry) return stop(NOT_DOWNLOADED);
  notice.ask('The next part of the game could not be downloaded. Check your connection.', 'Try again', async () => {
    notice.hide();
    await followRelease();
    retry();
  });
}

function showProgress(files) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const received = files.reduce((sum, file) => sum + file.size * (file.share ?? 0), 0);
  if (module.setStatus) module.setStatus(`Downloading... (${Math.floor(received)}/${size})`);
  else notice.progress(received / size);
}

async function downloadAll(files) {
  const download = async (file, isCurrent) => {
    try {
      file.bytes ??= await lanternDownload(file, null, (share) => {
        file.share = Math.max(file.share ?? 0, share);
        showProgress(files);
      });
    } catch (error) {
      await isCurrent; // an old release may well have lost its files
      console.error(`lantern: '${file.url}': ${error.message}`);
    }
  };
  for (;;) {
    showProgress(files);
    const isCurrent = followRelease();
    await Promise.all([isCurrent, ...files.map((file) => download(file, isCurrent))]);
    if (files.every((file) => file.bytes)) return;
    await new Promise((resolve) => notice.ask(NOT_DOWNLOADED, 'Try again', resolve));
  }
}

// A host's own scripts, and the player's extensions, throw in this window too.
function stopIfOurs(error) {
  if (error instanceof WebAssembly.RuntimeError || String(error?.stack).includes(release.script.url)) stop(CRASHED);
}

async function start() {
  if (location.protocol === 'file:') return stop('This game has to be opened from a web server, not from a file.');
  if (!window.WebAssembly) return stop('This game needs WebAssembly, which is turned off or missing in this browser.');
  const pack = new Pack(release.pack, offerRetry);
  await downloadAll([release.script, release.wasm, ...pack.parts.filter((part) => part.when === 'start')]);
  pack.open();

  const compiled = await WebAssembly.compile(release.wasm.bytes);
  module.canvas ??= document.getElementById('canvas');
  module.lantern = { pack, files: new Map(Object.entries(release.files)), stop, notice, crash: () => stop(CRASHED) };
  module.locateFile = (name) => module.lantern.files.get(name)?.url ?? name;
  module.instantiateWasm = (imports, receive) => {
    WebAssembly.instantiate(compiled, imports).then((instance) => receive(instance, compiled), fail);
    return {};
  };
  addEventListener('error', (event) => stopIfOurs(event.error));
  addEventListener('unhandledrejection', (event) => stopIfOurs(event.reason));
  notice.hide();

  // These are the bytes that were checked. The last line gives them their name in the console.
  const text = `${new TextDecoder().decode(release.script.bytes)}\n//# sourceURL=${release.script.url}`;
  release.script.bytes = release.wasm.bytes = null;
  document.body.append(Object.assign(document.createElement('script'), { text }));
}

function fail(error) {
  console.error(error);
  stop('The game could not start in this browser. A newer one may work.');
}

start().catch(fail);
