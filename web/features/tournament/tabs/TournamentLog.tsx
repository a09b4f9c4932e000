import { useState } from "preact/hooks";
import type { LogEvent, LogEvents, Tournament } from "../../../api";
import { Button, LoadingOrError } from "../../../components";
import { t, tIfKnown } from "../../../i18n";
import { dateOf } from "../../../i18n/format";
import { formatWhy } from "../format";
import { useEntrants, useTournamentQuery } from "../useTournament";

const PAGE = 100;

export function TournamentLog({ tournament }: { tournament: Tournament }) {
  const [before, setBefore] = useState(0);
  const { answer, error } = useTournamentQuery<LogEvents>(tournament, before ? `minutes?before=${before}` : "minutes");
  const entrants = useEntrants(tournament).answer?.entrants ?? [];
  if (!answer) return <LoadingOrError error={error} />;
  const field = new Map([...entrants, ...answer.removed].map(({ number, name }) => [number, name]));
  return (
    <div class="card stack">
      <h2>{t("log.title")}</h2>
      <ol class="tournament-log">
        {answer.minutes.map((entry) => (
          <li key={entry.seq}>
            <span>
              <bdi>{describeEntry(entry, field)}</bdi>{" "}
              {entry.type === "ruled" && <a href={`/m/${entry.data.match}`}>{t("log.seeGame")}</a>}
            </span>
            <span class="faint">
              <bdi>{entry.by?.name ?? t("log.automatic")}</bdi> · {dateOf(entry.at)}
            </span>
          </li>
        ))}
      </ol>
      <div class="row unprinted">
        {before > 0 && <Button label={t("log.newest")} onClick={() => setBefore(0)} />}
        {answer.minutes.length >= PAGE && (
          <Button label={t("log.older")} onClick={() => setBefore(answer.minutes.at(-1)?.seq ?? 0)} />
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

function describeEntry(event: LogEvent, field: Map<unknown, string>): string {
  const { type, data } = event;
  const absent = type === "forfeited" ? (data.absent as number[]) : [];
  const places = type === "result_entered" && (data.places as (number | null)[]).map((place) => place ?? "–");
  const details = [
    data.name ?? field.get(data.entrant),
    ...[data.first, data.second, data.duplicate, ...absent].map((number) => field.get(number)),
    type === "ruled" && tIfKnown(`ruling.outcome.${data.kind}`),
    type === "held" && tIfKnown(`log.held.${data.reason}`),
    data.role && tIfKnown(`tournament.role.${data.role}`),
    data.round && t("tournament.roundNumber", { number: Number(data.round) }),
    data.board && t("log.board", { number: Number(data.board) }),
    places && t("log.places", { places: places.join(" : ") }),
    data.branch && tIfKnown(`ruling.branch.${data.branch}`),
    data.text,
    ...Object.keys(data.changes ?? {}).map((setting) => tIfKnown(`settings.label.${setting}`) ?? setting),
  ].filter(Boolean);
  const what = [tIfKnown(`log.entry.${kindOf(event)}`) ?? type, details.join(", ")].filter(Boolean).join(": ");
  const why = type === "merged" && data.why === "personal_link" ? t("log.ownMerge") : formatWhy(String(data.why ?? ""));
  return why ? `${what} — ${why}` : what;
}
