import { useState } from "preact/hooks";
import type { Board, LogEvent, LogEvents, Tournament } from "../../../api";
import { Button, LoadingOrError } from "../../../components";
import { t, tIfKnown } from "../../../i18n";
import { dateOf } from "../../../i18n/format";
import { rulingOutcome, rulingReason } from "../../disputes/format";
import { datedDetails } from "../dates/words";
import { cancellationReason, formatWhy } from "../format";
import type { Places } from "../results/outcomes";
import { shownRound } from "../stages/progress";
import { useEntrants, useTournamentQuery } from "../useTournament";
import { describeChange, describeOutage, describeResult, isResult, teamDetails, useLoggedBoards } from "./logDetails";

const PAGE = 100;
/** `newer` holds the take-backs of the pages that were turned to reach this one. */
const NEWEST = { before: 0, newer: [] as LogEvent[] };

export function TournamentLog({ tournament }: { tournament: Tournament }) {
  const [{ before, newer }, turnTo] = useState(NEWEST);
  const { answer, error } = useTournamentQuery<LogEvents>(tournament, before ? `minutes?before=${before}` : "minutes");
  const entrants = useEntrants(tournament).answer?.entrants ?? [];
  const events = answer?.minutes ?? [];
  const takenBack = [...newer, ...events.filter(({ type }) => type === "unpublished")];
  const boardOf = useLoggedBoards(tournament, events, takenBack);
  if (!answer) return <LoadingOrError error={error} />;
  const field = new Map([...entrants, ...answer.removed].map(({ number, name }) => [number, name]));
  return (
    <div class="card stack">
      <h2>{t("log.title")}</h2>
      <ol class="tournament-log">
        {answer.minutes.map((entry) => (
          <li key={entry.seq}>
            <span>
              <bdi>{describeEntry(tournament, entry, field, boardOf(entry))}</bdi>{" "}
              {entry.type === "ruled" && <a href={`/m/${entry.data.match}`}>{t("log.seeGame")}</a>}
            </span>
            <span class="faint">
              <bdi>{entry.by?.name ?? t("log.automatic")}</bdi> · {dateOf(entry.at)}
            </span>
          </li>
        ))}
      </ol>
      <div class="row unprinted">
        {before > 0 && <Button label={t("log.newest")} onClick={() => turnTo(NEWEST)} />}
        {answer.minutes.length >= PAGE && (
          <Button
            label={t("log.older")}
            onClick={() => turnTo({ before: events.at(-1)?.seq ?? 0, newer: takenBack })}
          />
        )}
      </div>
    </div>
  );
}

/** Some types of event cover two acts. */
function kindOf({ type, data, by }: LogEvent): string {
  if (type === "appointed" && data.invited) return "invited";
  if (type === "dismissed" && data.player === by?.id) return "stepped_down";
  return type === "in_person_set" && !data.in_person ? "in_person_unset" : type;
}

function describeEntry(tournament: Tournament, event: LogEvent, field: Map<unknown, string>, board?: Board): string {
  const { type, data } = event;
  const absent = type === "forfeited" ? (data.absent as number[]) : [];
  const names = (event.entrants ?? []).map((number) => field.get(number) ?? "");
  const details = [
    data.name ?? field.get(data.entrant),
    ...[data.first, data.second, data.duplicate, ...absent].map((number) => field.get(number)),
    type === "ruled" && rulingOutcome(String(data.kind), data.places as Places | null, names),
    type === "outage" && describeOutage(data),
    type === "held" && tIfKnown(`log.held.${data.reason}`),
    data.role && tIfKnown(`tournament.role.${data.role}`),
    data.stage && t(data.play_off ? "log.playOffAfter" : "stages.number", { number: Number(data.stage) }),
    data.round && t("tournament.roundNumber", { number: shownRound(tournament, Number(data.round)) }),
    data.board && t("log.board", { number: Number(data.board) }),
    isResult(event) && describeResult(tournament, data.places as Places, board),
    ...datedDetails(event, field),
    teamDetails(event),
    data.text,
    ...Object.entries((type === "play_off_ordered" ? data.terms : data.changes) ?? {}).map(([name, value]) =>
      describeChange(tournament, name, value),
    ),
  ].filter(Boolean);
  const what = [tIfKnown(`log.entry.${kindOf(event)}`) ?? type, details.join(", ")].filter(Boolean).join(": ");
  const why =
    type === "merged" && data.why === "personal_link"
      ? t("log.ownMerge")
      : formatWhy((type === "cancelled" ? cancellationReason : rulingReason)(String(data.why ?? "")));
  const branch = data.branch && tIfKnown(`ruling.branch.${data.branch}`);
  const whole = branch ? `${what}. ${branch}` : what;
  return why ? `${whole} — ${why}` : whole;
}
