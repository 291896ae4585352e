/** @import * as Api from './types/index.js' */
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { Route } from './index.js';
import { LIMIT, TAU } from './protocol.js';

/** @satisfies {Record<string, (node: Api.DenoiserNode, options: Api.Options) => unknown>} */
const CHANGES = {
  tau: (node, { tau }) => Object.assign(node.tau, { value: tau ?? TAU.defaultValue }),
  limit: (node, { limit }) => Object.assign(node.limit, { value: limit ?? LIMIT.defaultValue }),
  focus: (node, { focus }) => Object.assign(node, { focus }),
  voice: (node, { voice }) => node.setVoice(voice ?? null),
  profile: (node, { profile }) => node.setProfile(profile ?? null),
};

/** @type {typeof import('./types/react.js').useDenoised} */
export function useDenoised(microphone, options = {}) {
  const { context, engine } = options;
  const [route, setRoute] = useState(/** @type {Route | undefined} */ (undefined));
  const [node, setNode] = useState(/** @type {Api.DenoiserNode | undefined} */ (undefined));
  const [error, setError] = useState(/** @type {Api.StillroomError | undefined} */ (undefined));
  const latest = useRef(options);
  const applied = useRef(/** @type {Api.Options} */ ({}));
  const held = useRef(/** @type {Route | undefined} */ (undefined));

  // The same failure again must not render again, since that may be what repeats it.
  const fail = useCallback((/** @type {any} */ next) => {
    if (next.code !== 'aborted') setError((last) => (last?.message === next.message ? last : next));
  }, []);

  useEffect(() => {
    latest.current = options;
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a route lives in one context
  useEffect(() => () => held.current?.stop(), [context]);

  useEffect(() => {
    if (!microphone) return;
    try {
      held.current = Route.follow(held.current, microphone, context);
      setRoute(held.current);
      setError((last) => (last?.code === 'no-audio-track' ? undefined : last));
    } catch (error) {
      fail(error);
    }
  }, [microphone, context, fail]);

  useEffect(() => {
    if (!route) return;
    const loading = new AbortController();
    const { signal } = loading;
    // The rest are applied to the node, so that one which is refused does not stop the cleaning.
    const { tau, limit, assets } = latest.current;
    route.denoise({ engine, tau, limit, assets, signal }).then((node) => {
      node.addEventListener('error', ({ detail }) => fail(detail), { signal });
      applied.current = { tau, limit };
      setError(undefined);
      setNode(node);
    }, fail);
    return () => loading.abort();
  }, [route, engine, fail]);

  const ready = node === route?.node ? node : undefined;
  useEffect(() => {
    if (!ready) return;
    const last = applied.current;
    applied.current = options;
    for (const name of /** @type {(keyof typeof CHANGES)[]} */ (Object.keys(CHANGES))) {
      if (options[name] !== last[name])
        new Promise((done) => done(CHANGES[name](ready, options))).catch(fail);
    }
  });

  const stream = route?.stream ?? (error && microphone) ?? undefined; // with no Web Audio, the microphone itself
  return useMemo(() => ({ stream, node: ready, error }), [stream, ready, error]);
}
