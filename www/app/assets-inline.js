// assets.js for the one-file page, which carries each file gzipped, in an element named by its path.

import { byId } from './dom.js';

/** @param {string} path */
export async function load(path) {
  const packed = await fetch(`data:;base64,${byId(path, HTMLScriptElement).text}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

const worklet = new TextDecoder().decode(await load('lib/worklet.js'));

export const assets = {
  wasm: URL.createObjectURL(new Blob([await load('lib/stillroom.wasm')])),
  worklet: `data:text/javascript;charset=utf-8,${encodeURIComponent(worklet)}`, // file:// refuses a blob: one
};
