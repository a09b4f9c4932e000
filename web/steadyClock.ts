const START = Date.now() - performance.now();

/**
 * Milliseconds since about 1970, for every countdown. Unlike `Date.now()`, it does not jump when the device's clock is
 * set. It may stand still while the device sleeps, so the server's time is read again on waking.
 */
export const steadyNow = (): number => START + performance.now();
