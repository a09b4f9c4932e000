import { useState } from "preact/hooks";
import type { LogEvent, LogEvents, Tournament } from "../../../api";
import { Button, LoadingOrError } from "../../../components";
import { t, tIfKnown } from "../../../i18n";
import { dateOf } from "../../../i18n/format";
import { useEntrants, useTournamentQuery } from "../useTournament";

const PAGE = 100;

export function TournamentLog({ tournament }: { tournament: Tournament }) {
  const [before, setBefore] = useState(0);
  const { answer, error } = useTournamentQuery<LogEvents>(tournament, before ? `minutes?before=${before}` : "minutes");
  const field = new Map(useEntrants(tournament).answer?.entrants.map(({ number, name }) => [number, name]));
  if (!answer) return <LoadingOrError error={error} />;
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

function describeEntry({ type, data }: LogEvent, field: Map<unknown, string>): string {
  const details = [
    data.name ?? field.get(data.entrant),
    field.get(data.first),
    field.get(data.second),
    type === "ruled" && tIfKnown(`ruling.outcome.${data.kind}`),
    data.role && tIfKnown(`tournament.role.${data.role}`),
    data.round && t("tournament.roundNumber", { number: Number(data.round) }),
    data.why === "no_show" ? t("settings.label.no_show") : data.why,
    data.branch && tIfKnown(`ruling.branch.${data.branch}`),
    data.text,
    ...Object.keys(data.changes ?? {}).map((setting) => tIfKnown(`settings.label.${setting}`) ?? setting),
  ].filter(Boolean);
  return [tIfKnown(`log.entry.${type}`) ?? type, details.join(", ")].filter(Boolean).join(": ");
}
