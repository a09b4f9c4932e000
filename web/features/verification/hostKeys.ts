import { requestWithRetry } from "../../api";
import type { Fields } from "./signatures";

export interface HostKeys {
  key: string;
  successions: Fields[];
}

/** Null if the server cannot be asked just now. */
export const hostKeys = (): Promise<HostKeys | null> => requestWithRetry<HostKeys>("GET", "keys").catch(() => null);
