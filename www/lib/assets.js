/** @import { LoadOptions } from './types/index.js' */
import { StillroomError } from './errors.js';
import {
  addDictionary,
  assetFailure,
  compile,
  download,
  hasSimd,
  locateFile,
  locateModule,
  unmoved,
} from './module.js';
import { once } from './waiting.js';

/** @typedef {{ wasm: string, worklet: string }} Assets */

/** @type {typeof import('./types/index.js').isSupported} */
export function isSupported() {
  return 'audioWorklet' in (globalThis.BaseAudioContext?.prototype ?? {}) && hasSimd();
}

export function throwIfUnsupported() {
  if (isSupported()) return;
  throw new StillroomError(
    'unsupported',
    globalThis.isSecureContext === false
      ? 'Stillroom needs a secure page: use https or localhost.'
      : 'Stillroom needs a browser with AudioWorklet and WebAssembly SIMD.',
  );
}

/**
 * @param {LoadOptions['assets']} assets
 * @returns {Assets}
 */
export function locate(assets) {
  throwIfUnsupported();
  const beside = () => new URL('./worklet.js?no-inline', import.meta.url);
  return { wasm: locateModule(assets), worklet: locateFile(assets, 'worklet', 'worklet.js', beside) };
}

/**
 * Every bundler follows an import, so a page that hosts the two other files itself need not host this one.
 * @param {import('./protocol.js').Settings} settings
 */
export const withDictionary = (settings) => addDictionary(settings, () => import('./rnr.js'));

/** @type {WeakMap<BaseAudioContext, Promise<void>>} */
const worklets = new WeakMap();

/**
 * @param {BaseAudioContext} context
 * @param {string} url
 */
function addWorklet(context, url) {
  return once(worklets, context, async () => {
    const found = await unmoved(url);
    await context.audioWorklet.addModule(found).catch(async (cause) => {
      const { type } = await download(found); // addModule names no cause
      const reason = type?.includes('javascript')
        ? "the browser refused it; check the Content-Security-Policy's script-src"
        : `it is served as ${type}, and must be text/javascript`;
      throw assetFailure(found, reason, cause);
    });
  });
}

/**
 * Readies a context for Stillroom's processors, and returns the module that they need.
 * @param {BaseAudioContext} context
 * @param {Assets} assets
 */
export async function load(context, assets) {
  const [module, worklet] = [compile(assets.wasm), addWorklet(context, assets.worklet)];
  worklet.catch(() => {}); // if both fail, the module is the one that is named
  await module;
  await worklet;
  return module;
}

/**
 * Runs a constructor of an AudioWorkletNode, which throws if the worklet registered no such processor.
 * @template T
 * @param {Assets} assets
 * @param {() => T} construct
 */
export function makeNode(assets, construct) {
  try {
    return construct();
  } catch (cause) {
    throw assetFailure(assets.worklet, "it is not Stillroom's worklet", cause);
  }
}
