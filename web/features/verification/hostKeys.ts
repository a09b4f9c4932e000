import { type HostKeys, requestWithRetry } from "../../api";

/** Null if the server cannot be asked just now. */
export const hostKeys = (): Promise<HostKeys | null> => requestWithRetry<HostKeys>("GET", "keys").catch(() => null);
