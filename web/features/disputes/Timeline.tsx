import { useLayoutEffect, useRef } from "preact/hooks";
import { type Evidence, isSlow, type TimedEvent } from "../../api";
import { Badge, DataTable } from "../../components";
import type { Game } from "../../games";
import { t, tIfKnown } from "../../i18n";
import { formatClock } from "../match/Players";
import { officialAct } from "../match/Rulings";
import type { Playback } from "../match/usePlayback";
import { gapName } from "./EvidenceSummary";
import { secondsOf, timeOf } from "./format";

export function Timeline(props: {
  game: Game;
  evidence: Evidence;
  names: string[];
  disputed: number;
  playback: Playback;
}) {
  const { game, evidence, names, playback } = props;
  const { frames, moments, gaps } = evidence;
  const slow = isSlow(frames.at(-1)?.clock);
  const timed = frames.at(-1)?.clocks ? names : [];
  const clocks = timed.map((name, seat) => <bdi key={seat}>{name}</bdi>);
  const card = useRef<HTMLDivElement>(null);
  // Not scrollIntoView, which would pull the whole page away from the board.
  useLayoutEffect(() => {
    const [row, box] = [card.current?.querySelector<HTMLElement>(".own"), card.current?.querySelector(".wide")];
    if (row && box) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [playback.seq]);

  function told({ seq, type, seat }: TimedEvent): string {
    const frame = frames[seq - 1];
    const move =
      frame && type === "acted" && game.moves(frame, frames[seq - 2]).find((line) => line.seat === seat)?.text;
    const what =
      (frame && officialAct(frame, frames[seq - 2], names)) || move || tIfKnown(`evidence.event.${type}`) || type;
    return seat === null ? what : `${names[seat]}: ${what}`;
  }

  const rows = [
    ...moments.map((moment) => ({
      at: moment.at,
      row: (
        <tr key={moment.seq} class={moment.seq === playback.seq ? "own" : ""}>
          <td>
            <button type="button" onClick={() => playback.goToSeq(moment.seq)}>
              {timeOf(moment.at, slow)}
            </button>
          </td>
          <td class="name">
            <bdi>{told(moment)}</bdi>{" "}
            {moment.type === "acted" && moment.by === "clock" && (
              <Badge status="open" label={t("evidence.madeByClock")} />
            )}{" "}
            {moment.seq === props.disputed && <Badge status="stopped" label={t("evidence.disputed")} />}
          </td>
          <td>{moment.took !== null && secondsOf(moment.took)}</td>
          {timed.map((_, seat) => {
            const left = frames[moment.seq - 1]?.clocks?.[seat];
            return <td key={seat}>{left !== undefined && formatClock(left, true)}</td>;
          })}
        </tr>
      ),
    })),
    ...gaps.map((gap, index) => ({
      at: gap.start,
      row: (
        <tr key={`gap ${index}`} class="gap">
          <td>{timeOf(gap.start, slow)}</td>
          <td class="name" colSpan={2 + timed.length}>
            {gapName(gap, names)}
          </td>
        </tr>
      ),
    })),
  ].sort((one, other) => one.at - other.at);

  return (
    <div class="card stack timeline" ref={card}>
      <h2>{t("evidence.timeline")}</h2>
      <DataTable
        scrollLabel={t("evidence.timeline")}
        columns={[t("evidence.arrived"), { text: t("evidence.whatHappened") }, t("evidence.took"), ...clocks]}
      >
        {rows.map(({ row }) => row)}
      </DataTable>
      {timed.length > 0 && <p class="faint">{t("evidence.clockColumnsNote")}</p>}
    </div>
  );
}
