// The site's files, beside its script. The one-file page uses assets-inline.js instead.

/** @type {import('stillroom').Options['assets']} The library finds its own. */
export const assets = undefined;

/** @param {string} path */
export async function load(path) {
  const response = await fetch(new URL(path, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(`Could not load ${path}. Check the connection, then reload.`);
  return response.arrayBuffer();
}
