import { useLayoutEffect, useRef } from "preact/hooks";
import { HorizontalScroll } from "../../components/longTables";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { formatClock } from "../match/Players";
import { officialAct } from "../match/Rulings";
import type { Playback } from "../match/usePlayback";
import { phraseFor } from "../tournament/format";
import { gapName } from "./EvidenceSummary";
import { secondsOf, timeOf } from "./format";
import type { Evidence, Moment } from "./shapes";

const words = phrasebook({
  title: ["When each action arrived", "Когда пришло каждое действие"],
  arrived: ["Arrived", "Время"],
  what: ["What happened", "Событие"],
  took: ["Took", "Заняло"],
  disputed: ["disputed", "спорный момент"],
  byClock: ["made by the clock", "ход сделан часами"],
  clocks: ["The columns with names are the clocks after each event.", "В столбцах с именами — часы после события."],
});

const events = phrasebook({
  created: ["The table opened", "Стол открыт"],
  seated: ["sat down", "за столом"],
  shuffled: ["The deck was shuffled", "Колода перетасована"],
  acted: ["a hidden choice", "скрытый выбор"],
  resigned: ["resigned", "сдаётся"],
  timed_out: ["out of time", "время вышло"],
  ended: ["The game ended", "Партия окончена"],
  revealed: ["The secrets were revealed", "Секреты раскрыты"],
  rekeyed: ["The host changed its key", "Сервер сменил ключ"],
  restored: ["Restored from a backup", "Восстановлено из копии"],
});

export function Timeline(props: {
  game: Game;
  evidence: Evidence;
  names: string[];
  disputed: number;
  playback: Playback;
}) {
  const { game, evidence, names, playback } = props;
  const { frames, moments, gaps } = evidence;
  const timed = frames.at(-1)?.clocks ? names : [];
  const body = useRef<HTMLTableSectionElement>(null);
  // Not scrollIntoView, which would pull the whole page away from the board.
  useLayoutEffect(() => {
    const [row, box] = [body.current?.querySelector<HTMLElement>(".own"), body.current?.closest(".wide")];
    if (row && box) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [playback.seq]);

  function told({ seq, type, seat }: Moment): string {
    const frame = frames[seq - 1];
    const move = frame && type === "acted" && game.moves(frame).find((line) => line.seat === seat)?.text;
    const what = (frame && officialAct(frame, frames[seq - 2], names)) || move || phraseFor(events, type) || type;
    return seat === null ? what : `${names[seat]}: ${what}`;
  }

  const rows = [
    ...moments.map((moment) => ({
      at: moment.at,
      row: (
        <tr key={moment.seq} class={moment.seq === playback.seq ? "own" : ""}>
          <td>
            <button type="button" onClick={() => playback.goToSeq(moment.seq)}>
              {timeOf(moment.at)}
            </button>
          </td>
          <td class="what">
            <bdi>{told(moment)}</bdi>{" "}
            {moment.type === "acted" && moment.by === "clock" && (
              <span class="badge" data-case="open">
                {words.byClock}
              </span>
            )}{" "}
            {moment.seq === props.disputed && (
              <span class="badge" data-case="stopped">
                {words.disputed}
              </span>
            )}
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
          <td>{timeOf(gap.start)}</td>
          <td class="what" colSpan={2 + timed.length}>
            {gapName(gap, names)}
          </td>
        </tr>
      ),
    })),
  ].sort((one, other) => one.at - other.at);

  return (
    <div class="card stack timeline">
      <h2>{words.title}</h2>
      <HorizontalScroll label={words.title}>
        <table class="sheet">
          <thead>
            <tr>
              <th>{words.arrived}</th>
              <th class="what">{words.what}</th>
              <th>{words.took}</th>
              {timed.map((name, seat) => (
                <th key={seat}>
                  <bdi>{name}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body}>{rows.map(({ row }) => row)}</tbody>
        </table>
      </HorizontalScroll>
      {timed.length > 0 && <p class="faint">{words.clocks}</p>}
    </div>
  );
}
