import { createProcessor } from 'stillroom/pcm';

self.onmessage = ({ data: [samples, options] }) =>
  createProcessor(options).then(
    (processor) => postMessage(processor.process(samples)),
    (error) => postMessage(error),
  );
