// One side's pool and reserve. The viewer's own is also where they choose what to put down.

import { t } from "/kit.js";
import { CatIcon } from "./art/Cat";
import { colourOf } from "./format";
import { KINDS, type Pool } from "./notation";
import type { Turn } from "./useTurn";

interface Props {
  seat: number;
  name: string;
  pool: Pool;
  toMove: boolean;
  /** Null unless the pool is the viewer's. */
  turn: Turn | null;
}

export function PlayerPool({ seat, name, pool, toMove, turn }: Props) {
  const contents = (what: keyof Pool) => (
    <>
      <span class="boop-count" aria-hidden="true">
        <CatIcon
          seat={seat}
          piece={what === "kitten" ? "kitten" : "cat"}
          mood={what === "reserve" ? "happy" : "calm"}
        />
        {pool[what]}
      </span>
      <span class="boop-label" aria-hidden="true">
        {t(`boop.poolLabel.${what}`)}
      </span>
      <span class="unseen">{t(`boop.poolCount.${what}`, { count: pool[what] })}</span>
    </>
  );

  return (
    <fieldset
      class={`boop-pool boop-seat-${seat} ${toMove ? "boop-to-move" : ""}`}
      aria-label={t("boop.pool", { colour: colourOf(seat), name })}
    >
      {KINDS.map((kind) => {
        const look = `boop-slot ${pool[kind] ? "" : "boop-none"}`;
        if (!turn) {
          return (
            <div key={kind} class={look}>
              {contents(kind)}
            </div>
          );
        }
        const open = turn.active && !turn.put && turn.kinds.includes(kind);
        return (
          <button
            key={kind}
            type="button"
            class={look}
            data-kind={kind}
            aria-pressed={open && turn.kind === kind}
            aria-disabled={!open}
            onClick={() => open && turn.want(kind)}
          >
            {contents(kind)}
          </button>
        );
      })}
      <div class="boop-slot boop-reserve">{contents("reserve")}</div>
    </fieldset>
  );
}
