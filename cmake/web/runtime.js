// Linked after Emscripten's script, for a game in Lantern's page: the pack as a file, and the ways a game can end.
(() => {
  const { pack, crash } = Module['lantern'];

  const node = FS.create(`/${pack.name}`, 0o444);
  node.usedBytes = pack.size;
  node.stream_ops = {
    llseek: node.stream_ops.llseek,
    read(stream, buffer, offset, length, position) {
      const count = Math.max(Math.min(length, pack.size - position), 0);
      pack.read(buffer.subarray(offset, offset + count), position);
      return count;
    },
  };
  node.lanternPack = pack;

  const quit = quit_;
  quit_ = (status, reason) => {
    if (status !== 0) crash();
    quit(status, reason);
  };
})();
