import { boop } from "./boop";
import { bugrace } from "./bugrace";
import type { Game } from "./game";

export type * from "./game";

// The page hands a game only its own frames, so it need not know their shapes.
export const games = [boop, bugrace] as unknown as Game[];

export const gameNamed = (id: string): Game | undefined => games.find((game) => game.id === id);
