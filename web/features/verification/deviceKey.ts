// The key with which this device signs for a player. Each player has their own, so a shared browser links nobody.
// The curve's code is not here but in `signing.ts`, which the first load leaves out.

import { me } from "../../api/session";
import { sharedValue } from "./sharedValue";

interface Device {
  secret: string;
  made: number;
  /** The public keys that are the player's: this device's, and those of which they said "That was me". */
  keys: string[];
  /** The host's key, as this device first saw it. */
  host?: string;
}

const devices = sharedValue<Device>(
  "device",
  ({ secret, keys }) => /^[0-9a-f]{64}$/.test(secret) && Array.isArray(keys),
);

const newSecret = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Makes the key if there is none. */
function deviceOf(player: string): Device {
  const device = devices.get(player) ?? { secret: newSecret(), made: Date.now(), keys: [] };
  devices.set(player, device);
  return device;
}

export const secretOf = (player: string): string => deviceOf(player).secret;

export const keyMadeAt = (player: string): number => devices.get(player)?.made ?? 0;

/** The public keys that this device has used for the player, and those that they have said are theirs. */
export const publicKeysOf = (player: string): string[] => devices.get(player)?.keys ?? [];

export function addPublicKeys(player: string, keys: string[]): void {
  const device = deviceOf(player);
  devices.set(player, { ...device, keys: [...new Set([...device.keys, ...keys])] });
}

/** This device's public key for whoever is signed in. Undefined if nobody is, or the curve's code cannot be fetched. */
export async function deviceKey(): Promise<string | undefined> {
  const [signing, player] = [await import("./signing").catch(() => null), me.get()];
  return player ? signing?.publicKeyOf(player.id) : undefined;
}

export const firstHostKey = (player: string): string | undefined => devices.get(player)?.host;

export function noteHostKey(player: string, host: string): void {
  devices.set(player, { host, ...deviceOf(player) });
}

/** Two tabs are called to a table at the same instant. So the key is made earlier, or each would make its own. */
export function makeKeysOnSignIn(): void {
  let guest: string | undefined;
  me.watch((player) => {
    // A guest's seats and entries pass to the account that they sign in to, which signs with a key of its own.
    if (player) addPublicKeys(player.id, guest ? publicKeysOf(guest) : []);
    guest = player && !player.username ? player.id : undefined;
  });
}
