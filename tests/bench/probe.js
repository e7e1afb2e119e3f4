// The benchmark's instruments in the page. Times are in milliseconds.

const log = () => document.querySelector('[role=log]');
const frame = () => new Promise(requestAnimationFrame);

/** Resolves at the end of the next frame: a message sent from its callback waits for the paint. */
async function painted() {
  await frame();
  await nextTask();
}

function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** Resolves at the end of the next frame that draws `text` in the terminal, which draws within one. */
async function onTerminal(text) {
  const rows = document.querySelector('.xterm-rows');
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (rows.textContent.includes(text)) resolve(observer.disconnect());
    });
    observer.observe(rows, { subtree: true, childList: true });
  });
  await nextTask();
}

/** The last few words of the latest answer, found without reading all of it or laying it out. */
function ending() {
  const answers = document.querySelectorAll('[data-block=assistant] .markup');
  let node = answers[answers.length - 1];
  if (!node) return '';
  while (node.lastElementChild) node = node.lastElementChild;
  return node.textContent;
}

window.probe = {
  gaps: [],
  keys: [],

  /** Records the gap between frames until `stop`. With `last`, also when that word was painted. */
  watch(last) {
    Object.assign(this, { gaps: [], watching: true, shownAt: undefined });
    let before;
    const tick = () => {
      const now = performance.now();
      if (before) this.gaps.push(now - before);
      before = now;
      if (this.watching) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
    if (!last) return;
    const observer = new MutationObserver(async () => {
      if (!ending().includes(last)) return;
      observer.disconnect();
      await painted();
      this.shownAt = Date.now();
    });
    observer.observe(log(), { subtree: true, childList: true, characterData: true });
  },

  /** Records when each of `words` was painted. They come in this order, in a short answer. */
  watchWords(words) {
    this.words = [];
    let seen = 0;
    const observer = new MutationObserver(() => {
      const text = [...log().querySelectorAll('[data-block=assistant]')].at(-1).textContent;
      for (; seen < words.length && text.includes(words[seen]); seen++) {
        painted().then(() => this.words.push(Date.now()));
      }
    });
    observer.observe(log(), { subtree: true, childList: true, characterData: true });
  },

  async stop() {
    await frame();
    this.watching = false;
    return this.gaps;
  },

  /** Resolves once the page has painted the end of a turn whose answer ends with `last`. */
  async turnEnded(last) {
    while (!ending().includes(last) || document.querySelector('[data-mark=running]')) await frame();
    await painted();
  },

  /** Records the time from each key to the end of the next frame. */
  watchKeys() {
    const measure = async () => {
      const began = performance.now();
      await painted();
      this.keys.push(performance.now() - began);
    };
    addEventListener('keydown', measure, { capture: true });
  },

  /** Records the time from each key to the end of the frame in which the terminal shows it. */
  watchEchoes() {
    let typed = '';
    const measure = async ({ key }) => {
      const began = performance.now();
      await onTerminal((typed += key));
      this.keys.push(performance.now() - began);
    };
    addEventListener('keydown', measure, { capture: true });
  },

  onTerminal,

  /** The time from the next Ctrl+C to the end of the frame that shows `prompt`. */
  async interrupt(prompt) {
    await new Promise((resolve) =>
      addEventListener('keydown', ({ key }) => key === 'c' && resolve(), { capture: true }),
    );
    const began = performance.now();
    await onTerminal(prompt);
    return performance.now() - began;
  },

  /** The time from the next key to the end of the frame that shows other suggestions. */
  async nextSuggestions() {
    const list = document.querySelector('[role=listbox]');
    await new Promise((resolve) => addEventListener('keydown', resolve, { once: true, capture: true }));
    const began = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(list, { subtree: true, characterData: true });
    });
    await painted();
    return performance.now() - began;
  },

  /** Makes the floor's text as wide as Lectern's, since a wider column costs more to paint. */
  narrow(width) {
    log().style.width = `${width + log().offsetWidth - log().clientWidth}px`;
    return log().clientWidth;
  },

  /** The floor's streaming: plain text, 30 times a second, scrolled to its end. */
  append(text, perSecond) {
    const began = performance.now();
    let shown = 0;
    const timer = setInterval(() => {
      const due = Math.floor(((performance.now() - began) / 1000) * perSecond);
      log().append(text.slice(shown, due));
      log().scrollTop = log().scrollHeight;
      shown = due;
      if (shown < text.length) return;
      clearInterval(timer);
      this.shownAt = Date.now();
    }, 1000 / 30);
  },

  /** The time from a click on a tab to the end of the frame that shows `last`. */
  async switchTo(title, last) {
    const tabs = [...document.querySelectorAll('[role=tab]')];
    const began = performance.now();
    const arrived = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (ending().includes(last)) resolve(observer.disconnect());
      });
      observer.observe(document.body, { subtree: true, childList: true });
    });
    tabs.find((tab) => tab.textContent.includes(title)).click();
    await arrived;
    await painted();
    return performance.now() - began;
  },

  /** Scrolls up by `pixels` a frame for `frames` frames, and gives the blocks that were in the page. */
  async scrollUp(pixels, frames) {
    const seen = new Set();
    for (let count = 0; count < frames; count++) {
      for (const block of log().querySelectorAll('[data-block-id]')) seen.add(block.dataset.blockId);
      log().scrollTop -= pixels;
      await frame();
    }
    return [...seen].map(Number);
  },

  /** Scrolls a list for two seconds as a wheel does, and for two more as its scroll bar does, to its end. */
  async scrollThrough(selector) {
    const [list, frames] = [document.querySelector(selector), 120];
    for (let count = 1; count <= frames; count++) {
      list.scrollTop += 100;
      await frame();
    }
    for (let count = 1; count <= frames; count++) {
      list.scrollTop = (list.scrollHeight * count) / frames;
      await frame();
    }
  },

  /** Runs a command of the core, as the page's own code does. */
  call: (name, args) => window.__TAURI_INTERNALS__.invoke('call', { name, args }),
};
