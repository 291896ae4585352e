import { createProcessor } from '/lib/pcm.js';

async function clean({ samples, options }) {
  const processor = await createProcessor(options);
  return Float32Array.from([...processor.process(samples), ...processor.flush()]).slice(-samples.length);
}

self.onmessage = async ({ data }) => postMessage(await clean(data).catch((error) => error));
