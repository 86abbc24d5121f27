// Linked after Emscripten's script: the keyboard, the mouse and touches, on their way to raylib.
//
// raylib looks at its input once a frame, so it would miss a press that ends before then. Here an event waits, with
// all that follow it, until a frame has seen the last change of the same key or button.
(() => {
  if (typeof GLFW === 'undefined') return;
  const glfw = { ...GLFW };
  const canvas = () => Module['canvas'];

  // ---- The queue ----

  const waiting = [];
  const changed = new Set(); // since the last frame

  function deliverWaiting() {
    while (waiting.length > 0 && !changed.has(waiting[0].control)) {
      const { control, isChange, deliver } = waiting.shift();
      if (isChange) changed.add(control);
      deliver();
    }
  }

  function send(control, isChange, deliver) {
    waiting.push({ control, isChange, deliver });
    deliverWaiting();
  }

  // raylib ages its input just after it swaps, so the next events come when the frame has returned.
  GLFW.swapBuffers = () =>
    queueMicrotask(() => {
      changed.clear();
      deliverWaiting();
    });

  // ---- Keys ----

  const isForGame = ({ target }) => [canvas(), document.body, document.documentElement].includes(target);
  const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

  // These would scroll the page around the game, or open the browser's search. Tab is a player's way out of a frame.
  function hasUnwantedEffect({ key }) {
    if (key === 'Tab') return window.parent === window || Boolean(document.fullscreenElement);
    return /^(Arrow.*|PageUp|PageDown|Home|End|Backspace|F3)$/.test(key);
  }

  GLFW.onKeydown = (event) => {
    if (!isForGame(event)) return;
    if (!isShortcut(event) && hasUnwantedEffect(event)) event.preventDefault();
    const control = event.repeat ? 'repeat' : event.keyCode;
    send(control, !event.repeat, () => GLFW.onKeyChanged(event.keyCode, 1));
  };
  GLFW.onKeyup = (event) => send(event.keyCode, true, () => GLFW.onKeyChanged(event.keyCode, 0));

  // A space scrolls only after this event, so it can be typed and still not scroll.
  GLFW.onKeyPress = (event) => {
    if (!isForGame(event)) return;
    if (!isShortcut(event)) event.preventDefault();
    send('character', false, () => glfw.onKeyPress(event));
  };

  // ---- The mouse ----

  const NOWHERE = { pageX: -10000, pageY: -10000 };
  const buttonsDown = new Set();
  let lastPlace = NOWHERE;

  // The newest finger is the mouse, so that one which rests on the screen does not block the taps of another.
  let mouseFinger = null;

  const mouseEvent = ({ pageX, pageY }, button) => ({ type: 'mouse', target: canvas(), pageX, pageY, button });
  const move = (place) => glfw.onMousemove(mouseEvent(place));

  function setButton(place, button, isDown) {
    move(place);
    GLFW.onMouseButtonChanged(mouseEvent(place, button), Number(isDown));
  }

  function sendButton(place, button, isDown) {
    if (isDown) buttonsDown.add(button);
    else if (!buttonsDown.delete(button)) return;
    send('pointer', true, () => setButton(place, button, isDown));
  }

  // Emscripten listens on the canvas, and would miss a drag that leaves it.
  GLFW.onMousemove = GLFW.onMouseButtonDown = GLFW.onMouseButtonUp = () => {};
  addEventListener('mousedown', (event) => event.target === canvas() && sendButton(event, event.button, true), true);
  addEventListener('mouseup', (event) => sendButton(event, event.button, false), true);
  addEventListener('mousemove', (event) => {
    if (mouseFinger !== null) return; // a browser also sends this for a mouse that lies still
    if (event.target !== canvas() && buttonsDown.size === 0) return;
    lastPlace = event;
    if (event.buttons === 0) releaseButtons();
    send('pointer', false, () => move(event));
  }, true);
  addEventListener('contextmenu', (event) => event.target === canvas() && event.preventDefault());
  addEventListener('pointerdown', (event) => event.target === canvas() && canvas().focus({ preventScroll: true }));

  function releaseButtons() {
    for (const button of buttonsDown) sendButton(lastPlace, button, false);
  }

  GLFW.onBlur = (event) => {
    if (event.target !== window) return;
    releaseButtons();
    send('focus', false, () => glfw.onBlur(event));
  };

  // ---- Touches ----

  // A copy of the event, for raylib's own listener. Its lists would have changed by the time it is delivered.
  function copyOf(event) {
    const copy = (list) =>
      Array.from(list, ({ identifier, clientX, clientY, pageX, pageY, screenX, screenY }) => ({
        identifier, clientX, clientY, pageX, pageY, screenX, screenY,
      }));
    const type = event.type === 'touchcancel' ? 'touchend' : event.type; // raylib would go on counting that finger
    return Object.assign(new Event(type, { bubbles: true, cancelable: true }), {
      touches: copy(event.touches),
      changedTouches: copy(event.changedTouches),
      targetTouches: copy(event.targetTouches),
      isDelayed: true,
    });
  }

  function onTouch(event) {
    if (event.isDelayed || event.target !== canvas()) return;
    if (event.cancelable) event.preventDefault();
    event.stopPropagation();
    const copy = copyOf(event);
    const isChange = event.type !== 'touchmove';
    // A mouse event overwrites raylib's first touch, so the touches follow it.
    const sendWith = (mouseStep) =>
      send('pointer', isChange, () => {
        mouseStep();
        canvas().dispatchEvent(copy);
      });

    if (event.type === 'touchstart') {
      const finger = copy.changedTouches.at(-1);
      if (mouseFinger !== null) sendWith(() => setButton(NOWHERE, 0, false));
      mouseFinger = finger.identifier;
      return sendWith(() => setButton(finger, 0, true));
    }
    const finger = copy.changedTouches.find(({ identifier }) => identifier === mouseFinger);
    if (!finger) return sendWith(() => {});
    if (!isChange) return sendWith(() => move(finger));
    mouseFinger = null;
    if (event.type === 'touchend') return sendWith(() => setButton(finger, 0, false));
    send('pointer', true, () => {
      canvas().dispatchEvent(copy);
      setButton(NOWHERE, 0, false);
    });
  }

  for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel'])
    addEventListener(type, onTouch, { capture: true, passive: false });
})();
