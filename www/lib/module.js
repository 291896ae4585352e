// Finds, fetches and compiles the module: on a page, in a Worker and in Node.

/** @import { Settings } from './protocol.js' */
/** @import { LoadOptions } from './types/index.js' */
import { StillroomError } from './errors.js';
import { demand } from './options.js';
import { once } from './waiting.js';

// biome-ignore format: a module with one function type, which returns a v128
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

export const hasSimd = () => Boolean(globalThis.WebAssembly?.validate(Uint8Array.from(SIMD_PROBE)));

/** A module of Node's, if this is Node. Unlike an import, bundlers leave this alone. */
const builtIn = (/** @type {string} */ name) =>
  /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

const fileReader = (/** @type {string} */ url) => url.startsWith('file:') && builtIn('fs/promises');

/**
 * Returns the URL of one of the library's files.
 * @param {LoadOptions['assets']} assets
 * @param {'wasm' | 'worklet'} key
 * @param {string} name in a folder that `assets` gives
 * @param {() => URL} beside where it is by default
 */
export function locateFile(assets, key, name, beside) {
  const base =
    globalThis.document?.baseURI ?? globalThis.location?.href ?? builtIn('url')?.pathToFileURL('./');
  const resolve = (/** @type {string | URL} */ url) => {
    try {
      return new URL(url, base);
    } catch {
      demand(false, `assets: ${url} is not a URL.`);
    }
  };
  if (typeof assets !== 'string' && !(assets instanceof URL)) return resolve(assets?.[key] ?? beside()).href;
  const folder = resolve(assets);
  if (!folder.pathname.endsWith('/')) folder.pathname += '/';
  return new URL(name, folder).href;
}

/**
 * Bundlers look for exactly this form of URL. The query keeps Vite from inlining a file as a data: URL,
 * which a strict Content-Security-Policy refuses.
 * @param {LoadOptions['assets']} assets
 */
export const locateModule = (assets) =>
  locateFile(assets, 'wasm', 'stillroom.wasm', () => new URL('./stillroom.wasm?no-inline', import.meta.url));

/**
 * Before version 8, Vite's dev server moves our script into its cache and leaves our files behind.
 * Only it knows where the package is, so this asks it for the file's URL.
 * @param {string} url
 */
export async function unmoved(url) {
  const moved = /(?:\/@fs\/.*)?\/node_modules\/\.vite\/deps\/([^?]*).*/;
  if (!moved.test(url)) return url;
  const { bytes } = await download(url.replace(moved, '/@id/stillroom/dist/lib/$1?import&url'));
  return new URL(new TextDecoder().decode(bytes).split('"')[1], url).href; // export default "URL"
}

/**
 * @param {string} url
 * @param {string} reason
 * @param {unknown} [cause]
 */
export function assetFailure(url, reason, cause) {
  const name = url.startsWith('data:') ? 'a data: URL' : url;
  return new StillroomError('asset-failed', `Could not load ${name}: ${reason}.`, { cause });
}

/**
 * @param {string} url
 * @returns {Promise<{ bytes: Uint8Array<ArrayBuffer>, type?: string | null }>}
 */
export async function download(url) {
  /** @type {(reason: string) => (cause: unknown) => never} */
  const failWith = (reason) => (cause) => {
    throw assetFailure(url, reason, cause);
  };
  const files = fileReader(url);
  if (files) return { bytes: await files.readFile(new URL(url)).catch(failWith('the file cannot be read')) };

  const unreachable = failWith('the request failed; check the network, CORS and connect-src');
  const response = await fetch(url).catch(unreachable);
  if (!response.ok) throw assetFailure(url, `the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(unreachable));
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
    throw assetFailure(url, 'the server sent an HTML page in its place; host the file, or set `assets`');
  }
  return { bytes, type: response.headers.get('content-type') };
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Slower than compiling the stream, but it takes any MIME type, and finds the cause of a failure.
 * @param {string} url
 */
async function compileBytes(url) {
  const { bytes } = await download(url);
  return WebAssembly.compile(bytes).catch((cause) => {
    if (!WebAssembly.validate(bytes))
      throw assetFailure(url, 'it is cut short, or is not WebAssembly', cause);
    throw new StillroomError(
      'csp-blocked',
      "The page's Content-Security-Policy forbids WebAssembly: add 'wasm-unsafe-eval' to script-src.",
      { cause },
    );
  });
}

/** @param {string} url */
export function compile(url) {
  return once(modules, url, async () => {
    const found = await unmoved(url);
    const module = await (fileReader(found)
      ? compileBytes(found)
      : WebAssembly.compileStreaming(fetch(found)).catch(() => compileBytes(found)));
    if (WebAssembly.Module.customSections(module, 'live').length > 0) return module;
    throw assetFailure(url, "it is not Stillroom's module, or is that of another version");
  });
}

/**
 * Adds the rnr engine's dictionary to settings that need it. No other engine's users download it.
 * @param {Settings} settings
 * @param {() => Promise<{ default: Uint8Array }>} importScript
 * @returns {Promise<Settings>}
 */
export async function addDictionary(settings, importScript) {
  if (settings.engine !== 'rnr') return settings;
  const script = await importScript().catch((cause) => {
    throw assetFailure("Stillroom's rnr.js", "it must be beside the library's script", cause);
  });
  return { ...settings, dictionary: script.default };
}
