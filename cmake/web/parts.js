// The game's pack, which arrives in parts. src/base/parts.h is the other side of this.
//
// The first part has the pack's directory. It ends with a table of the pack's runs of bytes, in order: a length and a
// part's number, as two 32-bit words. Each part holds its own runs, one after another.
class Pack {
  awaited = new Set(); // the parts that the current change of scene has had to wait for
  isAsking = false;

  // `onFailure` gets a function that tries again, or nothing if the game could not wait.
  constructor({ name, size, runs, parts, scenes }, onFailure) {
    Object.assign(this, { name, size, runCount: runs, parts, scenes: new Map(Object.entries(scenes)), onFailure });
  }

  // Call it when the parts of the start have their `bytes`.
  open() {
    const index = this.parts[0].bytes;
    const table = new DataView(index.buffer, index.byteOffset + index.length - 8 * this.runCount);
    const filled = this.parts.map(() => 0);
    let start = 0;
    this.runs = Array.from({ length: this.runCount }, (_, i) => {
      const [length, number] = [table.getUint32(8 * i, true), table.getUint32(8 * i + 4, true)];
      const run = { start, length, number, offset: filled[number] };
      start += length;
      filled[number] += length;
      return run;
    });
  }

  runAt(position) {
    let low = 0;
    for (let high = this.runs.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.runs[middle].start <= position) low = middle;
      else high = middle;
    }
    return this.runs[low];
  }

  // What has not arrived reads as zeros. Only the search for the directory reads there, since it reads too much.
  read(target, position) {
    for (let done = 0; done < target.length; ) {
      const run = this.runAt(position + done);
      const skipped = position + done - run.start;
      const count = Math.min(run.length - skipped, target.length - done);
      const { bytes } = this.parts[run.number];
      if (bytes) target.set(bytes.subarray(run.offset + skipped, run.offset + skipped + count), done);
      else target.fill(0, done, done + count);
      done += count;
    }
  }

  // One at a time, so that a part which the player waits for has the line to itself.
  downloadAhead() {
    if (this.parts.some((part) => part.transfer)) return;
    const next = this.parts.find((part) => !part.bytes && !part.hasFailed && part.when === 'ahead');
    if (next) this.download(next);
  }

  async download(part) {
    const transfer = (part.transfer = new AbortController());
    try {
      part.bytes = await lanternDownload(part, transfer.signal, (share) => (part.share = Math.max(part.share ?? 0, share)));
    } catch (error) {
      if (transfer.signal.aborted) return;
      console.error(`lantern: '${part.url}': ${error.message}`);
      part.hasFailed = true;
      part.needsAsking = this.awaited.has(part);
    }
    part.transfer = null;
    this.downloadAhead();
  }

  hasArrived(number, isUrgent) {
    const part = this.parts[number];
    if (part.bytes || !isUrgent) return Boolean(part.bytes);
    this.awaited.add(part);
    if (part.needsAsking) this.ask();
    else if (!part.transfer) this.download(part);
    return false;
  }

  ask() {
    if (this.isAsking) return;
    this.isAsking = true;
    this.onFailure(() => {
      this.isAsking = false;
      for (const part of this.parts) part.needsAsking = part.hasFailed = false;
    });
  }

  // The rest is downloaded only once the first scene has had a moment to ask for what the scan could not tell.
  hasScene(name) {
    this.firstTimer ??= setTimeout(() => this.downloadAhead(), 500);
    return (this.scenes.get(name) ?? []).map((number) => this.hasArrived(number, true)).every(Boolean);
  }

  // From 0 to 1, or -1 if nothing has been waited for.
  progress() {
    let [received, size] = [0, 0];
    for (const part of this.awaited) {
      received += part.size * (part.bytes ? 1 : (part.share ?? 0));
      size += part.size;
    }
    return size > 0 ? received / size : -1;
  }

  // For a call that cannot return without its file. This is the one way to wait, and it gives only text.
  downloadNow(number) {
    const part = this.parts[number];
    part.transfer?.abort();
    part.transfer = null;
    try {
      const request = new XMLHttpRequest();
      request.open('GET', part.url, false);
      request.overrideMimeType('text/plain; charset=x-user-defined');
      if (part.hasFailed || part.wasRefused) request.setRequestHeader('Cache-Control', 'no-cache');
      request.send();
      if (request.status !== 200) throw lanternHttpError(request.status);
      const text = request.responseText;
      part.bytes = lanternCheck(part, new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)));
    } catch (error) {
      if (!part.wasRefused) {
        part.wasRefused = true; // perhaps only the browser's copy is bad
        return this.downloadNow(number);
      }
      console.error(`lantern: '${part.url}': ${error.message}`);
      this.onFailure();
    }
    this.downloadAhead();
    return Boolean(part.bytes);
  }
}
