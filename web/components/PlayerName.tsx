// A bot is known by its id, which no person can choose, and never by its name.

import { phrasebook } from "../i18n";

export const LEVELS = ["easy", "medium", "hard"] as const;
export type Level = (typeof LEVELS)[number];

export const levels = phrasebook({
  easy: ["Easy", "Лёгкий"],
  medium: ["Medium", "Средний"],
  hard: ["Hard", "Сильный"],
});

const words = phrasebook({
  bot: ["bot", "бот"],
  house: [(level: string) => `${level} bot`, (level: string) => `${level} бот`],
});

// The level, then which of that level's copies it is.
const HOUSE = /^b0{18}([123])(\d)$/;

export const isBot = (id: string | null | undefined): boolean => /^b[0-9a-f]{20}$/.test(id ?? "");
export const isHouse = (id: string): boolean => HOUSE.test(id);

/** The house's players are named in the reader's language. */
export function nameOf({ id, name }: { id: string; name: string }): string {
  const [, rank, copy] = HOUSE.exec(id) ?? [];
  const level = LEVELS[Number(rank) - 1];
  if (!level) return name;
  return words.house(levels[level]) + (Number(copy) > 1 ? ` ${copy}` : "");
}

export function BotTag({ id }: { id: string | null | undefined }) {
  return isBot(id) ? <span class="bot-tag">{words.bot}</span> : null;
}

export function PlayerName({ player }: { player: { id: string; name: string } }) {
  return (
    <>
      <BotTag id={player.id} />
      <bdi>{nameOf(player)}</bdi>
    </>
  );
}
