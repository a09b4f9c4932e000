// One lesson at a time, chosen by what the newcomer is looking at.

import { t } from "/kit.js";
import type { Pool } from "./notation";
import { type Effect, ofType } from "./view";

const LESSONS = ["boop", "line", "blocked", "fell", "graduated", "cats", "eight", "choice"] as const;

interface Props {
  moves: number;
  pool: Pool;
  effects: Effect[];
  choosing: boolean;
}

function lessonFor({ moves, pool, effects, choosing }: Props): (typeof LESSONS)[number] {
  if (choosing) return "choice";
  if (ofType(effects, "graduated").length) return "graduated";
  if (pool.kitten + pool.cat === 1) return "eight";
  if (pool.cat) return "cats";
  if (ofType(effects, "fell").length) return "fell";
  if (moves < 4) return "boop";
  return moves % 12 < 8 ? "line" : "blocked";
}

export function Hint(props: Props) {
  const current = lessonFor(props);
  // All are laid out, one over another, so the box keeps the height of the longest.
  return (
    <p class="hint boop-hint">
      {LESSONS.map((lesson) => (
        <span key={lesson} class={lesson === current ? undefined : "boop-later"}>
          {t(`boop.hint.${lesson}`)}
        </span>
      ))}
    </p>
  );
}
