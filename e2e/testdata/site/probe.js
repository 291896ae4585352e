// Runs before the site's own script. It listens at both ends of the page's audio graph, and adds helpers.
{
  const TAP = `registerProcessor('probe', class extends AudioWorkletProcessor {
    constructor() {
      super();
      this.port.onmessage = ({ data: [skip, seconds] }) => {
        const frames = (time) => Math.ceil((time * sampleRate) / 128) * 128;
        this.at = -frames(skip);
        this.sound = [new Float32Array(frames(seconds)), new Float32Array(frames(seconds))];
      };
    }
    process(inputs) {
      if (!this.sound) return true;
      if (this.at >= 0) inputs.forEach(([channel], i) => this.sound[i].set(channel ?? [], this.at));
      this.at += 128;
      if (this.at === this.sound[0].length) this.port.postMessage(this.sound), (this.sound = null);
      return true;
    }
  });`;
  const { connect } = AudioNode.prototype;
  let ends;
  let tap;

  globalThis.AudioContext = class extends AudioContext {
    constructor(options) {
      super({ ...options, sampleRate: 48000 });
      globalThis.context = this;
      ends = [new GainNode(this), new GainNode(this)];
    }
  };

  AudioNode.prototype.connect = function (target, ...rest) {
    if (this.context === globalThis.context) {
      if (this.numberOfInputs === 0) connect.call(this, ends[0]);
      if (target === context.destination) connect.call(this, ends[1]);
    }
    return connect.call(this, target, ...rest);
  };

  async function makeTap() {
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(TAP)}`);
    const node = new AudioWorkletNode(context, 'probe', {
      numberOfInputs: 2,
      channelCount: 1,
      channelCountMode: 'explicit',
    });
    for (const [i, end] of ends.entries()) connect.call(end, node, 0, i);
    connect.call(node, context.destination);
    return node;
  }

  /**
   * Records what the sources give and what the speakers get. It runs `act` first, and then lets that
   * settle by the audio thread's own clock, so a busy page cannot miss its moment.
   */
  globalThis.listen = async (seconds, act = () => {}) => {
    tap ??= await makeTap();
    await act();
    tap.port.postMessage([0.3, seconds]);
    return new Promise((done) => {
      tap.port.onmessage = ({ data: [input, output] }) => done({ input, output });
    });
  };

  globalThis.$ = (selector) => document.querySelector(selector);

  globalThis.until = async (condition) => {
    const deadline = performance.now() + 90_000;
    while (!(await condition())) {
      if (performance.now() > deadline) {
        throw new Error(`never: ${condition}; the page says "${$('#notice-text').textContent}"`);
      }
      await new Promise((done) => setTimeout(done, 50));
    }
  };

  const clicked = new Map();
  addEventListener('click', ({ target }) => clicked.set(target, performance.now()), { capture: true });

  /** Waits until a control is enabled, in view and not covered, and returns its middle. */
  globalThis.reach = async (selector) => {
    let middle;
    await until(() => performance.now() > (clicked.get($(selector)) ?? 0) + 400); // or it would be a double tap
    await until(() => {
      const control = $(selector);
      control.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = control.getBoundingClientRect();
      middle = { x: x + width / 2, y: y + height / 2 };
      return !control.matches(':disabled') && control.contains(document.elementFromPoint(middle.x, middle.y));
    });
    return middle;
  };

  /** Waits by the audio clock, which a busy machine holds back. */
  globalThis.after = (seconds) => {
    const end = context.currentTime + seconds;
    return until(() => context.currentTime >= end);
  };

  /** Sets a control as a visitor would. */
  globalThis.set = (selector, value) => {
    $(selector).value = value;
    for (const type of ['input', 'change']) $(selector).dispatchEvent(new Event(type, { bubbles: true }));
  };

  /** Plays from a second, even if the recording had come to its end. */
  globalThis.playFrom = (second) => {
    set('#seek', second);
    if ($('#play').textContent === 'Play') $('#play').click();
    return until(() => $('#play').textContent === 'Pause');
  };

  /** Makes a method's calls wait until `release()`, so that a test can act while work is in flight. */
  globalThis.holdUp = (owner, name) => {
    const method = owner[name];
    const released = new Promise((done) => {
      globalThis.release = () => {
        owner[name] = method;
        done();
      };
    });
    owner[name] = function (...args) {
      return released.then(() => method.apply(this, args));
    };
  };

  /** The text of a picker's choice, and of all its options. */
  globalThis.picked = (selector) => $(selector).selectedOptions[0]?.text;
  globalThis.offered = (selector) => [...$(selector).options].map(({ text }) => text);

  /** Whether all of an element is in the window, with nothing over its middle. */
  globalThis.inSight = (selector) => {
    const { x, top, bottom, width } = $(selector).getBoundingClientRect();
    const over = document.elementFromPoint(x + width / 2, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && $(selector).contains(over);
  };

  /** Whether leaving the page would ask first. */
  globalThis.warnsOnLeaving = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));

  /** The mean lightness, from 0 to 255, of a part of a canvas's width. */
  globalThis.lightness = (selector, from = 0, to = 1) => {
    const { width, height } = $(selector);
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage($(selector), 0, 0);
    const { data } = copy.getImageData(from * width, 0, (to - from) * width, height);
    let sum = 0;
    for (let green = 1; green < data.length; green += 4) sum += data[green];
    return sum / (data.length / 4);
  };

  /** The denoiser that the page made last. */
  globalThis.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(owner, name, options) {
      super(owner, name, options);
      if (owner === globalThis.context && name !== 'probe') globalThis.denoiser = this;
    }
  };

  /** Chooses an engine, and waits until it is the one that is heard. */
  globalThis.useEngine = async (engine) => {
    const last = globalThis.denoiser;
    set('#engine', engine);
    await until(() => globalThis.denoiser !== last);
    await new Promise((done) => denoiser.addEventListener('stats', done, { once: true }));
    await after(0.3);
  };
}
