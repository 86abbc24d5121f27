// What the page shows in front of the game: the progress bar, or a sentence with a button.
const notice = (() => {
  const box = document.createElement('div');
  box.id = 'lantern-notice';
  box.style.cssText = `position: fixed; left: 50%; top: 50%; transform: translate(-50%, -50%); width: max-content;
    max-width: min(30em, 80vw); padding: 1em 1.5em; border-radius: 8px; background: #111; color: #eee;
    font: 18px/1.4 system-ui, sans-serif; text-align: center`;
  const bar = document.createElement('progress');
  bar.setAttribute('aria-label', 'Loading');
  bar.style.cssText = 'width: 16em; max-width: 100%; accent-color: #f5b041';

  function show(role, ...content) {
    box.setAttribute('role', role);
    box.replaceChildren(...content);
    document.body.append(box);
  }

  return {
    progress(share) {
      if (!bar.isConnected) show('status', bar);
      bar.value = share;
    },

    ask(sentence, label, action) {
      const text = Object.assign(document.createElement('p'), { textContent: sentence });
      const button = Object.assign(document.createElement('button'), { textContent: label, onclick: action });
      button.style.cssText = `font: inherit; padding: 0.6em 1.4em; margin-bottom: 0.8em; border: 0; border-radius: 6px;
        background: #f5b041; color: #000; cursor: pointer`;
      show('alert', text, button);
      document.exitPointerLock?.();
      if (document.hasFocus()) button.focus();
    },

    hide: () => box.remove(),
  };
})();
