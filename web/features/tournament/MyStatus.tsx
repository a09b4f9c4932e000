import type { Entrant } from "../../api";
import { ActionButton, ensureSession, Form, NameField } from "../../components";
import { t } from "../../i18n";
import { WaitingFor } from "./Countdown";
import { formatScore } from "./format";
import { gameName } from "./labels";
import { directs, isLive, isOneWay, traits } from "./tournament";
import { goToTable } from "./useTableRedirect";
import type { LiveTournament } from "./useTournament";

/** A visitor's way in, or an entrant's place and choices. */
export function MyStatus({ tournament }: { tournament: LiveTournament }) {
  const entrant = tournament.you?.entrant;
  if (!entrant && (!tournament.open_to_entry || tournament.you?.role)) return null;
  if (tournament.status === "cancelled") return null;
  return (
    <section class="card stack yours unprinted" aria-label={t("entrant.title")}>
      {entrant ? <EntrantStatus tournament={tournament} entrant={entrant} /> : <EntryForm tournament={tournament} />}
    </section>
  );
}

function EntryForm({ tournament }: { tournament: LiveTournament }) {
  if (tournament.entry === "invite") return <p>{t("entrant.entryByLink")}</p>;
  return (
    <Form
      submit={t("entrant.joinTournament")}
      onSubmit={(fields) => ensureSession(fields).then(() => tournament.send("entrants", {}))}
    >
      <NameField autofocus={false} />
    </Form>
  );
}

function headlineOf(tournament: LiveTournament, { status, why }: Entrant): string {
  if (status === "disqualified") return t("entrant.youAreDisqualified");
  if (!isLive(tournament)) return t("entrant.thankYouForPlaying");
  if (tournament.you?.eliminated) return t("entrant.eliminated");
  if (status !== "withdrawn") return status === "ready" ? t("entrant.youAreIn") : t("entrant.checkInNeeded");
  return why === "no_show"
    ? t("entrant.missedGame")
    : !traits(tournament).in_rounds
      ? t("entrant.onBreak")
      : t("entrant.youHaveWithdrawn");
}

export function EntrantStatus(props: { tournament: LiveTournament; entrant: Entrant; here?: string }) {
  const { tournament, entrant, here } = props;
  const { table, rank, points, eliminated } = tournament.you ?? {};
  const seated = table ?? tournament.you?.board;
  const inPlay = isLive(tournament) && !eliminated && entrant.status !== "disqualified";
  // All who are still in a bracket share first place, which tells them nothing.
  const placed = !(inPlay && isOneWay(tournament));
  const own = (action: string) => () => tournament.send(`entrants/${entrant.number}/${action}`);
  const started = tournament.status === "running";
  const arena = started && !traits(tournament).in_rounds;
  const cost = isOneWay(tournament)
    ? t("entrant.withdrawForGood")
    : traits(tournament).all_play_all
      ? t("entrant.withdrawForfeits")
      : t("entrant.withdrawUnpaired");
  return (
    <>
      <div>
        <h2 aria-live="polite">{headlineOf(tournament, entrant)}</h2>
        <p>
          <bdi>{entrant.name}</bdi>
          {placed && rank ? ` · ${t("entrant.placeAndPoints", { rank, points: formatScore(points ?? 0) })}` : ""}
        </p>
        {seated?.tie && <p>{gameName(tournament, seated, seated.seat)}</p>}
        {entrant.status === "disqualified" && <p class="faint">{entrant.why}</p>}
        {here && (
          <p>
            <WaitingFor tournament={tournament} />
          </p>
        )}
        {inPlay && entrant.status === "ready" && !table && <p class="faint">{t("entrant.keepPageOpen")}</p>}
      </div>
      {inPlay && (
        <div class="row">
          {table && table.match !== here && (
            <ActionButton
              label={t("entrant.goToTable", { number: table.table })}
              tone="primary"
              run={() => goToTable(table.match)}
            />
          )}
          {entrant.status === "entered" && (
            <ActionButton label={t("entrant.checkIn")} tone="primary" run={own("check-in")} />
          )}
          {entrant.status === "withdrawn"
            ? !isOneWay(tournament) && (
                <ActionButton key="back" label={t("entrant.comeBackIn")} tone="primary" run={own("reinstate")} />
              )
            : (arena || !here) && (
                <ActionButton
                  label={t(arena ? "entrant.takeBreak" : "entrant.withdraw")}
                  warning={started && !arena && cost}
                  run={own("withdraw")}
                />
              )}
          {!here && entrant.status !== "withdrawn" && <Byes tournament={tournament} entrant={entrant} />}
        </div>
      )}
    </>
  );
}

export function Byes({ tournament, entrant }: { tournament: LiveTournament; entrant: Entrant }) {
  const first = tournament.round + 1;
  const ahead = Array.from(
    { length: (tournament.planned_rounds ?? tournament.rounds) - first + 1 },
    (_, index) => first + index,
  );
  const offered = ahead.filter(
    (round) => entrant.byes.includes(round) || entrant.byes.length < tournament.byes || directs(tournament),
  );
  if (!traits(tournament).byes || !offered.length) return null;
  return (
    <details class="byes">
      <summary>
        {[t("entrant.sitOutRound"), ...entrant.byes.map((number) => t("tournament.roundNumber", { number }))].join(
          " · ",
        )}
      </summary>
      <p class="faint">
        {t("entrant.byeAllowance", { most: tournament.byes, points: formatScore(tournament.scoring.requested_bye) })}
      </p>
      <div class="row">
        {offered.map((round) => {
          const asked = entrant.byes.includes(round);
          const run = () =>
            tournament.send(`entrants/${entrant.number}/byes/${round}`, undefined, asked ? "DELETE" : "PUT");
          return (
            <ActionButton
              key={round}
              label={asked ? t("entrant.cancelBye", { number: round }) : t("entrant.requestBye", { number: round })}
              run={run}
            />
          );
        })}
      </div>
    </details>
  );
}
