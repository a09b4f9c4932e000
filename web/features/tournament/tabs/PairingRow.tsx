import type { ComponentChildren } from "preact";
import type { Board, Entrant, Named } from "../../../api";
import { dotted, t } from "../../../i18n";
import { boardTimeInWords } from "../dates/words";
import { formatScore } from "../format";
import { groupName } from "../labels";
import { overruledText } from "../OverruledNote";
import { awaitsResult, enteredBy, tieScoreLabel } from "../results/outcomes";
import { TeamAndCategory } from "../teams/names";

export function PairingRow(props: {
  board: Board;
  duel: boolean;
  own: boolean;
  person(who: Named): ComponentChildren;
  /** Those who have left the tournament, by number. */
  out: Map<number, Entrant["status"]>;
  /** Opens the result's dialog. */
  onEdit?: (() => void) | undefined;
  /** Buttons that enter the result at once. They also say who entered it. */
  quickResult?: ComponentChildren;
}) {
  const { board, duel, quickResult } = props;
  const outMark = ({ number }: Named) => {
    const status = awaitsResult(board) && props.out.get(number);
    return (
      status && (
        <span class="badge" data-status={status}>
          {t(`entrant.status.${status}`)}
        </span>
      )
    );
  };
  const player = (seat: Board["seats"][number] | undefined) =>
    seat && (
      <span key={seat.number}>
        {props.person(seat)} <span class="faint">({formatScore(seat.before)})</span> {outMark(seat)}
        {!duel && seat.points !== null && <b> +{formatScore(seat.points)}</b>}
        {!duel && seat.absent && <span class="faint"> {t("standings.result.no_show")}</span>}
        <TeamAndCategory of={seat} />
      </span>
    );
  const label = dotted(board.tie?.side === "third" && t("bracket.thirdPlace"), tieScoreLabel(board));
  const entered = enteredBy(board) ?? (board.time?.defaulted && t("dates.byDefault"));
  const noted = label || entered || board.overruled;
  const tone = props.own ? "own" : "";
  const notes = noted ? "with-notes with-printed-notes" : quickResult ? "with-notes" : "";
  return (
    <>
      <tr class={`${tone} ${notes}`}>
        <td>
          {board.table}
          {board.group && (
            <abbr class="faint group" title={groupName(board.group)}>
              {board.group}
            </abbr>
          )}
        </td>
        <td class="name">{duel ? player(board.seats[0]) : <div class="seats">{board.seats.map(player)}</div>}</td>
        <td class="outcome">
          {quickResult && board.status === "playing" ? null : <Result board={board} duel={duel} />}
          {board.replays && (
            <a class="faint" href={`/m/${board.replays}`}>
              {t("pairings.replayed")}
            </a>
          )}
          {props.onEdit && !quickResult && (
            <button type="button" class="button edit unprinted" onClick={props.onEdit}>
              {t(board.status === "playing" ? "results.enter" : "results.change")}
            </button>
          )}
        </td>
        {duel && <td class="name">{player(board.seats[1])}</td>}
      </tr>
      {notes && (
        <tr class={`board-notes ${tone} ${noted ? "" : "unprinted"}`}>
          <td colSpan={duel ? 4 : 3}>
            {label && <p class="faint">{label}</p>}
            {entered && <p class={quickResult ? "faint printed" : "faint"}>{entered}</p>}
            {board.overruled && (
              <p class="faint">
                <bdi>{overruledText(board.overruled)}</bdi>
              </p>
            )}
            {quickResult}
          </td>
        </tr>
      )}
    </>
  );
}

function Result({ board, duel }: { board: Board; duel: boolean }) {
  const playing = board.status === "playing";
  if (board.in_person && (playing || board.status === "draft"))
    return <span class="faint unprinted">{t("results.realBoard")}</span>;
  if (board.status === "draft") return null;
  if (board.time && playing && !board.match)
    return <span class="faint board-time">{boardTimeInWords(board.time)}</span>;
  const forfeited = board.seats.length === 2 && board.seats.some((seat) => seat.absent);
  const marks = board.seats.map((seat) => (seat.absent ? "−" : forfeited ? "+" : formatScore(seat.points ?? 0)));
  const text = playing
    ? t("common.watch")
    : board.status === "annulled"
      ? t("standings.result.annulled")
      : duel || (!board.match && marks.length <= 2)
        ? marks.join(" : ")
        : t("pairings.played");
  return board.match ? (
    <a class={playing || !duel ? "unprinted" : ""} href={`/m/${board.match}`}>
      {text}
    </a>
  ) : (
    <span>{text}</span>
  );
}
