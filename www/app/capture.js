// Learns the room or the visitor's voice from the microphone, with a countdown.

import { byId } from './dom.js';
import { advise, onPress, revealNotice, say } from './notice.js';
import { addition, KINDS } from './shelf.js';
import { state, watch } from './state.js';
import { work } from './work.js';

const SILENT = 'The microphone gave only silence. Check that it is not muted, then try again.';

const CAPTURES = /** @type {const} */ ({
  room: {
    id: 'capture',
    method: 'learnNoise',
    seconds: 5,
    prompt: 'Stay quiet…',
    success: 'Learned your room. Now talk: listen live, or record.',
    advice: {
      'capture-silent': SILENT,
      'capture-speech': 'There was too much speech. Try again while nobody talks.',
    },
  },
  voice: {
    id: 'capture-voice',
    method: 'learnVoice',
    seconds: 12,
    prompt: 'Keep reading…',
    success: 'Learned your voice. Other talkers are now removed.',
    advice: {
      'capture-silent': SILENT,
      'capture-no-voice':
        'Too little speech was heard. Try again, and read the lines aloud near the microphone.',
    },
  },
});

for (const kind of KINDS) {
  const { id, method, seconds, prompt, success, advice } = CAPTURES[kind];
  const button = byId(id, HTMLButtonElement);
  const hint = byId(`${id}-hint`, HTMLElement);
  const [label, usualHint] = [button.textContent, hint.textContent];

  onPress(button, async () => {
    const { capture, node } = state;
    if (capture || !node) return capture?.stop();
    await work(
      { kind, place: '' },
      (control) => node[method]({ seconds, ...control }).catch(advise(advice)),
      (profile) => addition(kind, { name: `Your ${kind}, from the microphone`, profile }),
    );
    say(success);
    revealNotice();
  });

  watch(['capture', 'jobDone', 'taking', 'node', 'engine'], ({ capture, taking, node, engine }) => {
    const mine = capture?.kind === kind;
    const done = (mine && capture.done) || 0;
    button.textContent = mine ? `${prompt} ${Math.max(1, Math.ceil(seconds * (1 - done)))}` : label;
    hint.textContent = mine ? 'Press again to cancel.' : usualHint;
    button.style.setProperty('--done', `${done}`);
    button.disabled =
      !mine && (Boolean(capture) || taking || !node || (kind === 'voice' && engine !== 'live'));
  });
}

watch(['capture'], ({ capture }) => {
  const passage = byId('passage', HTMLElement);
  passage.hidden = capture?.kind !== 'voice';
  passage.scrollIntoView({ block: 'nearest' });
});
watch(['microphone'], ({ microphone, capture }) => microphone || capture?.stop());
