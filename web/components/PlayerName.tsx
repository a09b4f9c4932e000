// A bot is known by its id, which no person can choose, and never by its name.
import { t } from "../i18n";

export const LEVELS = ["easy", "medium", "hard"] as const;
export type Level = (typeof LEVELS)[number];

// The level, then which of that level's copies it is.
const HOUSE = /^b0{18}([123])(\d)$/;

export const isBot = (id: string | null | undefined): boolean => /^b[0-9a-f]{20}$/.test(id ?? "");
export const isHouse = (id: string): boolean => HOUSE.test(id);

/** The house's players are named in the reader's language. */
export function nameOf({ id, name }: { id: string; name: string }): string {
  const [, rank, copy] = HOUSE.exec(id) ?? [];
  const level = LEVELS[Number(rank) - 1];
  if (!level) return name;
  return t("bots.houseBotName", { level: t(`bots.level.${level}`) }) + (Number(copy) > 1 ? ` ${copy}` : "");
}

/** The id of the house's player whom the reader's language calls that. */
export function houseBotCalled(name: string): string | undefined {
  const ids = LEVELS.flatMap((_, level) => [..."123456789"].map((copy) => `b${"0".repeat(18)}${level + 1}${copy}`));
  return ids.find((id) => nameOf({ id, name: "" }).toLowerCase() === name.toLowerCase());
}

export function BotTag({ id }: { id: string | null | undefined }) {
  return isBot(id) ? <span class="bot-tag">{t("bots.tag")}</span> : null;
}

export const PlayerName = ({ player }: { player: { id: string; name: string } }) => (
  <TaggedName id={player.id} name={nameOf(player)} />
);

export function TaggedName({ id, name }: { id: string | null | undefined; name: string }) {
  return (
    <>
      <BotTag id={id} />
      <bdi>{name}</bdi>
    </>
  );
}
