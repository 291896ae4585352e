/** @import { LoadOptions } from './types/index.js' */
import { StillroomError } from './errors.js';
import { demand } from './options.js';
import { once } from './waiting.js';

/** @typedef {{ wasm: string, worklet: string }} Assets */

// biome-ignore format: a module with one function type, which returns a v128
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** @type {typeof import('./types/index.js').isSupported} */
export function isSupported() {
  return (
    'audioWorklet' in (globalThis.BaseAudioContext?.prototype ?? {}) &&
    Boolean(globalThis.WebAssembly?.validate(Uint8Array.from(SIMD_PROBE)))
  );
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
 * Before version 8, Vite's dev server moves this module and leaves its files behind.
 * @param {URL} url
 */
const unmoved = (url) => String(url).replace('/.vite/deps/', '/stillroom/dist/lib/');

/**
 * @param {LoadOptions['assets']} assets
 * @returns {Assets}
 */
export function locate(assets) {
  throwIfUnsupported();
  /** @type {(url: string | URL, base?: string) => string} */
  const resolve = (url, base = document.baseURI) => {
    try {
      return new URL(url, base).href;
    } catch {
      demand(false, `assets: ${url} is not a URL.`);
    }
  };
  if (typeof assets === 'string' || assets instanceof URL) {
    const folder = new URL(resolve(assets));
    if (!folder.pathname.endsWith('/')) folder.pathname += '/';
    return { wasm: resolve('stillroom.wasm', folder.href), worklet: resolve('worklet.js', folder.href) };
  }
  // Bundlers look for exactly this form. The query keeps Vite from inlining a file as a data: URL,
  // which a strict Content-Security-Policy refuses.
  return {
    wasm: resolve(assets?.wasm ?? unmoved(new URL('./stillroom.wasm?no-inline', import.meta.url))),
    worklet: resolve(assets?.worklet ?? unmoved(new URL('./worklet.js?no-inline', import.meta.url))),
  };
}

/**
 * @param {string} url
 * @param {string} reason
 * @param {unknown} [cause]
 */
function failure(url, reason, cause) {
  const name = url.startsWith('data:') ? 'a data: URL' : url;
  return new StillroomError('asset-failed', `Could not load ${name}: ${reason}.`, { cause });
}

/** @param {string} url */
async function download(url) {
  /** @type {(cause: unknown) => never} */
  const unreachable = (cause) => {
    throw failure(url, 'the request failed; check the network, CORS and connect-src', cause);
  };
  const response = await fetch(url).catch(unreachable);
  if (!response.ok) throw failure(url, `the server answered ${response.status}`);
  const bytes = await response.arrayBuffer().catch(unreachable);
  if (/^\s*</.test(new TextDecoder().decode(bytes.slice(0, 256)))) {
    throw failure(url, 'the server sent an HTML page in its place; host the file, or set `assets`');
  }
  return { bytes, type: response.headers.get('content-type') };
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Compiles from bytes and not from the stream, so that any MIME type works.
 * @param {string} url
 */
function compile(url) {
  return once(modules, url, async () => {
    const { bytes } = await download(url);
    const module = await WebAssembly.compile(bytes).catch((cause) => {
      if (!WebAssembly.validate(bytes)) throw failure(url, 'it is cut short, or is not WebAssembly', cause);
      throw new StillroomError(
        'csp-blocked',
        "The page's Content-Security-Policy forbids WebAssembly: add 'wasm-unsafe-eval' to script-src.",
        { cause },
      );
    });
    if (WebAssembly.Module.imports(module).some((entry) => entry.module === 'stillroom')) return module;
    throw failure(url, "it is not Stillroom's module");
  });
}

/** @type {WeakMap<BaseAudioContext, Promise<void>>} */
const worklets = new WeakMap();

/**
 * @param {BaseAudioContext} context
 * @param {string} url
 */
function addWorklet(context, url) {
  return once(worklets, context, () =>
    context.audioWorklet.addModule(url).catch(async (cause) => {
      const { type } = await download(url); // addModule names no cause
      const reason = type?.includes('javascript')
        ? "the browser refused it; check the Content-Security-Policy's script-src"
        : `it is served as ${type}, and must be text/javascript`;
      throw failure(url, reason, cause);
    }),
  );
}

/**
 * Readies a context for Stillroom's processors, and returns the module that they need.
 * @param {BaseAudioContext} context
 * @param {Assets} assets
 */
export async function load(context, assets) {
  const worklet = addWorklet(context, assets.worklet);
  const module = await compile(assets.wasm);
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
    throw failure(assets.worklet, "it is not Stillroom's worklet", cause);
  }
}
