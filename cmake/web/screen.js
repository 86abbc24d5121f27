// Linked after Emscripten's script: the canvas, its pixels, and fullscreen. src/base/page.h is the other side of this.
(() => {
  if (typeof GLFW === 'undefined') return;
  const glfw = { ...GLFW };
  const canvas = () => Module['canvas'];
  const page = Module['lantern']; // absent from a page that Lantern did not write

  let isTaken = false; // Lantern sizes the canvas, and raylib does not
  let fixedSize = null; // in points; without one, the canvas fills the page
  let pixelsPerPoint = 1;
  // raylib ignores every resize in its own fullscreen, so there the canvas keeps its pixels, and is stretched.
  let isStretched = false;

  // ---- The size ----

  function showAt(width, height) {
    canvas().style.setProperty('width', `${width}px`, 'important');
    canvas().style.setProperty('height', `${height}px`, 'important');
  }

  function tellRaylib(width, height) {
    Object.assign(GLFW.active, { width, height, framebufferWidth: width, framebufferHeight: height });
    GLFW.onWindowSizeChanged();
    GLFW.onFramebufferSizeChanged();
  }

  function fit() {
    if (!GLFW.active || innerWidth < 1 || innerHeight < 1) return;
    if (isStretched) {
      const zoom = Math.min(innerWidth / canvas().width, innerHeight / canvas().height);
      showAt(zoom * canvas().width, zoom * canvas().height);
    } else if (isTaken) {
      const [width, height] = fixedSize && !document.fullscreenElement ? fixedSize : [innerWidth, innerHeight];
      const zoom = Math.min(innerWidth / width, innerHeight / height, 1);
      showAt(zoom * width, zoom * height);
      // raylib divides to get the points back, and rounds down.
      pixelsPerPoint = devicePixelRatio;
      const pixels = [width, height].map((side) => Math.ceil(side * pixelsPerPoint + (pixelsPerPoint % 1 ? 0.01 : 0)));
      if (canvas().width !== pixels[0] || canvas().height !== pixels[1]) [canvas().width, canvas().height] = pixels;
      GLFW.onWindowContentScaleChanged(pixelsPerPoint);
      tellRaylib(...pixels);
    }
  }

  addEventListener('resize', (event) => {
    if (isStretched) event.stopImmediatePropagation();
    fit();
  }, true);

  GLFW.adjustCanvasDimensions = () => (isTaken ? fit() : glfw.adjustCanvasDimensions());

  // Emscripten's own takes any fullscreen for the canvas's, and resizes it.
  GLFW.onCanvasResize = (...sizes) => document.fullscreenElement || glfw.onCanvasResize(...sizes);

  GLFW.setWindowSize = (id, width, height) => {
    if (!isTaken) return glfw.setWindowSize(id, width, height);
    fixedSize &&= [width, height];
    fit();
  };

  GLFW.calculateMouseCoords = (pageX, pageY) => {
    const box = canvas().getBoundingClientRect();
    const [width, height] = [GLFW.active.width / pixelsPerPoint, GLFW.active.height / pixelsPerPoint];
    return {
      x: ((pageX - scrollX - box.left) * width) / box.width,
      y: ((pageY - scrollY - box.top) * height) / box.height,
    };
  };

  // ---- Fullscreen ----

  async function enterFullscreen() {
    try {
      await document.documentElement.requestFullscreen({ navigationUI: 'hide' });
      return true;
    } catch (error) {
      console.warn(`lantern: the browser has refused fullscreen: ${error.message}`);
      return false;
    }
  }

  // raylib's ToggleFullscreen calls this.
  Module['requestFullscreen'] = async () => {
    isStretched = true;
    if (await enterFullscreen()) return fit();
    // raylib has set its flag already. It takes one event for its own doing, and clears the flag at the second.
    for (let i = 0; i < 2; i++) dispatchEvent(new Event('fullscreenchange'));
  };

  addEventListener('fullscreenchange', () => {
    if (isStretched && !document.fullscreenElement) {
      isStretched = false;
      for (const side of ['width', 'height']) canvas().style.removeProperty(side);
    }
    // By then raylib has heard of it too.
    setTimeout(() => dispatchEvent(new Event('resize')));
  });

  Module['lanternScreen'] = {
    take(width, height) {
      isTaken = true;
      fixedSize = width > 0 ? [width, height] : null;
      fit();
    },
    setFullscreen: (isWanted) => (isWanted ? enterFullscreen() : document.exitFullscreen().catch(() => {})),
  };

  // ---- The window's life ----

  function onContextLost() {
    if (!GLFW.active) return;
    console.error('lantern: the browser has taken the WebGL context away');
    Module['onStop']?.();
    page?.stop('The browser has reset its graphics, so the game has stopped.', 'Start again');
  }

  let farewell;
  GLFW.createWindow = (...options) => {
    clearTimeout(farewell);
    const id = glfw.createWindow(...options);
    if (!id) {
      console.error('lantern: the browser gives no WebGL 2 context');
      page?.stop('This game needs WebGL 2, which is turned off or missing in this browser.');
    }
    canvas().addEventListener('webglcontextlost', onContextLost);
    // A frame must not take the keyboard from the page around it.
    const mayFocus = window.parent === window || document.hasFocus();
    if (id && mayFocus && document.activeElement === document.body) canvas().focus({ preventScroll: true });
    return id;
  };

  // A game may close its window only to open another.
  GLFW.destroyWindow = (id) => {
    glfw.destroyWindow(id);
    [isTaken, pixelsPerPoint] = [false, 1];
    farewell = setTimeout(() => page?.stop('The game has ended.', 'Play again'), 100);
  };
})();
