// The progress bar, its cancel button, and what stands in for a picture that is not there.

import { all, byId, write } from './dom.js';
import { on } from './notice.js';
import { state, watch } from './state.js';

const bar = byId('job-progress', HTMLProgressElement);

watch(['job', 'jobDone'], ({ job }) => {
  byId('job', HTMLElement).hidden = !job;
  write('job-name', job ? `${job.kind}…` : '');
  if (job?.done === undefined) bar.removeAttribute('value');
  else bar.value = job.done;
});

on(byId('cancel', HTMLElement), 'click', () => {
  state.job?.stop();
  all(state.recording ? '#play' : '#source :checked')[0].focus(); // the button has gone
});

watch(['recording', 'result', 'job', 'listening', 'microphone'], (now) => {
  const { source, recording, result, cleaned, job, listening, microphone } = now;
  const outcome = job ? `${job.kind}…` : cleaned ? 'Cleaned, and ready to download.' : '';
  write('outcome', source === 'file' ? outcome : '');
  write('stopped-reason', result?.failure ?? '');
  byId('stopped', HTMLElement).hidden = !result?.failure || Boolean(job);
  byId('blank', HTMLElement).hidden = Boolean(recording || (listening && microphone) || job);
  byId('stage', HTMLElement).classList.toggle('stale', Boolean(recording && !cleaned));
});
