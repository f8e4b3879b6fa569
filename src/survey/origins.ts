import type { fetchOrigin } from './fetch.ts';

/** Loads the clients and the unpackers only when there is something to fetch. */
export const fetchOnDemand: typeof fetchOrigin = async (...call) => (await import('./fetch.ts')).fetchOrigin(...call);
