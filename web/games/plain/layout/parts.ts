// What the layout's parts share.

import type { Frame } from "../../../api";
import type { Turn } from "./useTurn";

export type Part = NonNullable<Frame["layout"]>[number];

export interface PartProps<Kind extends Part> {
  part: Kind;
  /** The same part before the last move. */
  before: Kind | undefined;
  names: string[];
  /** A label in the reader's language. */
  text(label: string | undefined): string;
  turn: Turn;
}

function shownItems(part: Part): ({ click?: string } | null)[] {
  if (part.type === "grid") return part.cells.flat();
  if (part.type === "cards") return part.stacked ? part.cards.slice(-1) : part.cards;
  if (part.type === "track") return part.spaces;
  return part.type === "counters" ? part.counters : [];
}

export const clicksIn = (parts: Part[]): string[] => parts.flatMap(shownItems).flatMap((item) => item?.click || []);

/** Gives each thing a key that lasts while others come and go: its name, and how many of that name came before. */
export function keyed<Thing>(things: Thing[], nameOf: (thing: Thing) => string): Map<string, Thing> {
  const seen = new Map<string, number>();
  return new Map(
    things.map((thing) => {
      const name = nameOf(thing);
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return [`${name} ${seen.get(name)}`, thing];
    }),
  );
}

/** For a screen reader: "A, B, C", leaving out the parts that have nothing to say. */
export const spoken = (...parts: unknown[]): string => parts.filter(Boolean).join(", ");
