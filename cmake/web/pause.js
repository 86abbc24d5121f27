// Linked after Emscripten's script: sound and time, while the player is away and once the game has stopped.
(() => {
  let hasStopped = false;

  // Browsers allow sound only after a gesture. raylib waits for a click or a touch, which a keyboard never gives.
  function followSound() {
    for (const device of window.miniaudio?.devices ?? []) {
      const isStarted = device?.state === window.miniaudio.device_state.started;
      const context = isStarted ? device.webaudio : null;
      if (context) (document.hidden || hasStopped ? context.suspend() : context.resume()).catch(() => {});
    }
  }

  for (const type of ['keydown', 'pointerup', 'touchend']) addEventListener(type, followSound, true);

  // A gap in which the tab was hidden counts as one frame. The clock is not frozen, since raylib spins on it to wait.
  const FRAME_MS = 1000 / 60;
  let [lastMs, skippedMs, wasHidden] = [performance.now(), 0, document.hidden];
  _emscripten_get_now = () => {
    const nowMs = performance.now();
    if (wasHidden) skippedMs += Math.max(nowMs - lastMs - FRAME_MS, 0);
    [lastMs, wasHidden] = [nowMs, document.hidden];
    return nowMs - skippedMs;
  };

  document.addEventListener('visibilitychange', () => {
    wasHidden ||= document.hidden;
    followSound();
  });

  Module['onStop'] = () => {
    hasStopped = true;
    followSound();
    if (typeof MainLoop !== 'undefined') MainLoop.pause();
  };
})();
