// Downloads one file, for the page and for lt_fetch_start.
//
// `file` has a `url`. A file of the release also has a `size` and a `crc`. Its name follows its content, so the
// browser's copy is good for ever, and only a copy that fails the check is asked for again.
// The result is its bytes. A failure's message is the cause, and its `status` is that of an HTTP error.
function lanternDownload(file, signal, onProgress) {
  const STALL_SECONDS = 20;

  async function receive(cache) {
    const stall = new AbortController();
    let timer;
    const expectBytes = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), 1000 * STALL_SECONDS);
    };
    signal?.addEventListener('abort', () => stall.abort());
    try {
      expectBytes();
      const response = await fetch(file.url, { cache, signal: stall.signal });
      if (!response.ok) return response;
      // On a host that compresses, the header counts other bytes than those that arrive here.
      const size = file.size ?? Number(response.headers.get('Content-Length'));
      const chunks = [];
      let received = 0;
      for (const reader = response.body.getReader(); ; expectBytes()) {
        const { done, value } = await reader.read();
        if (done) break;
        chunks.push(value);
        received += value.length;
        if (size > 0) onProgress(Math.min(received / size, 1));
        if (received > file.size) break;
      }
      const bytes = new Uint8Array(received);
      for (const chunk of chunks.reverse()) bytes.set(chunk, (received -= chunk.length));
      return bytes;
    } catch {
      const isStopped = stall.signal.aborted;
      const cause = isStopped
        ? `nothing arrived for ${STALL_SECONDS} seconds`
        : "the connection broke, the address is wrong, or the server is another site's and does not allow it (CORS)";
      throw Object.assign(new Error(`the download failed: ${cause}`), { isStopped });
    } finally {
      clearTimeout(timer);
      stall.abort();
    }
  }

  async function attempt(cache) {
    const reply = await receive(cache);
    if (reply instanceof Uint8Array) return lanternCheck(file, reply);
    throw lanternHttpError(reply.status);
  }

  const isRetry = file.wasTried;
  file.wasTried = true;
  if (isRetry) return attempt('reload');
  if (file.crc === undefined) return attempt('no-cache');
  return attempt('force-cache').catch((error) => (error.isStopped ? Promise.reject(error) : attempt('reload')));
}

function lanternHttpError(status) {
  const cause =
    status === 404
      ? 'not found on the server (HTTP 404); upload it with the page'
      : `the server did not send it (HTTP ${status})`;
  return Object.assign(new Error(cause), { status });
}

// Returns the bytes if they are the file's, and otherwise throws.
function lanternCheck(file, bytes) {
  if (file.crc === undefined) return bytes;
  if (bytes.length === file.size) {
    const table = Int32Array.from({ length: 256 }, (_, value) => {
      for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
      return value;
    });
    let crc = -1;
    for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
    if (~crc >>> 0 === file.crc) return bytes;
  }
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256))))
    throw new Error('the server sent a web page in its place; upload the file with the page');
  if (bytes.length < file.size)
    throw new Error(`it is cut short, at ${bytes.length} of ${file.size} bytes; upload it again`);
  throw new Error("its bytes are not the release's; upload it again, unchanged");
}
