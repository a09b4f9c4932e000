import type { Entrant } from "../../api";
import { ActionButton, ensureSession, Form, NameField } from "../../components";
import { t } from "../../i18n";
import { WaitingFor } from "./Countdown";
import { LostEntry, NamesakeNotice, useLostEntry } from "./entryNotices";
import { byeHeadline, formatScore, formatWhy } from "./format";
import { gameName } from "./labels";
import { directs, hasBracket, isLive, traits } from "./tournament";
import { goToTable } from "./useTableRedirect";
import type { LiveTournament } from "./useTournament";

/** A visitor's way in, or an entrant's place and choices. */
export function MyStatus({ tournament }: { tournament: LiveTournament }) {
  const entrant = tournament.you?.entrant;
  const lost = useLostEntry(tournament);
  const mayEnter = !entrant && tournament.open_to_entry && (!tournament.you?.role || tournament.you.invited);
  if (!entrant && !lost && !mayEnter) return null;
  if (tournament.cancellation) return null;
  return (
    <section class="card stack yours unprinted" aria-label={t("entrant.title")}>
      {entrant && <EntrantStatus tournament={tournament} entrant={entrant} />}
      {entrant?.removable && tournament.entry === "open" && isLive(tournament) && (
        <NamesakeNotice key={`${entrant.number} ${tournament.status}`} tournament={tournament} entrant={entrant} />
      )}
      {lost > 0 && <LostEntry tournament={tournament} number={lost} />}
      {mayEnter && <EntryForm tournament={tournament} />}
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

const isLeftOut = (tournament: LiveTournament, entrant: Entrant) => !entrant.start_number && !tournament.open_to_entry;

function headlineOf(tournament: LiveTournament, entrant: Entrant): string {
  const { status, why } = entrant;
  if (status === "disqualified") return t("entrant.youAreDisqualified");
  if (!isLive(tournament)) return t("entrant.thankYouForPlaying");
  if (tournament.you?.board) return t("entrant.playAtBoard", tournament.you.board);
  if (status === "withdrawn" && entrant.locked_out) return t("entrant.youWereWithdrawn");
  if (tournament.you?.eliminated) return t("entrant.eliminated");
  if (isLeftOut(tournament, entrant)) return t("entrant.startedWithoutYou");
  if (tournament.you?.bye) return byeHeadline(tournament.you.bye);
  if (status !== "withdrawn") return status === "ready" ? t("entrant.youAreIn") : t("entrant.checkInNeeded");
  return why === "no_show"
    ? t("entrant.missedGame")
    : !traits(tournament).in_rounds
      ? t("entrant.onBreak")
      : t("entrant.youHaveWithdrawn");
}

function nextStepOf(tournament: LiveTournament, inPerson: boolean): string {
  const { round, you } = tournament;
  const latest = Math.max(round, you?.bye?.round ?? 0);
  if (you?.done) return t("entrant.noMoreGames");
  if (you?.entrant?.byes.includes(latest + 1)) return t("entrant.sittingOutNext", { number: latest + 1 });
  if (you?.bye) return t("entrant.afterBye");
  return t(inPerson ? "entrant.boardShownHere" : "entrant.keepPageOpen");
}

export function EntrantStatus(props: { tournament: LiveTournament; entrant: Entrant; here?: string }) {
  const { tournament, entrant, here } = props;
  const { table, board, rank, points, eliminated } = tournament.you ?? {};
  const seated = table ?? board;
  const withdrawn = entrant.status === "withdrawn";
  const takenOut = entrant.status === "disqualified" || (withdrawn && entrant.locked_out);
  const needsDirector = takenOut || isLeftOut(tournament, entrant) || (withdrawn && eliminated);
  const inPlay = isLive(tournament) && !eliminated && !needsDirector;
  // All who are still in a bracket share first place, which tells them nothing.
  const placed = !(inPlay && hasBracket(tournament));
  const own = (action: string) => () => tournament.send(`entrants/${entrant.number}/${action}`);
  const started = tournament.status === "running";
  const arena = started && !traits(tournament).in_rounds;
  const cost = hasBracket(tournament)
    ? t("entrant.withdrawFromBracket")
    : traits(tournament).all_play_all
      ? t("entrant.withdrawForfeits")
      : t("entrant.withdrawUnpaired");
  const inPerson = tournament.in_person || entrant.in_person;
  if (tournament.cancellation)
    return (
      <div>
        <h2 aria-live="polite">{t("calls.cancelled")}</h2>
        <p>
          <bdi>{tournament.cancellation.why}</bdi>
        </p>
      </div>
    );
  return (
    <>
      <div>
        <h2 aria-live="polite">{headlineOf(tournament, entrant)}</h2>
        <p>
          <bdi>{entrant.name}</bdi>
          {placed && rank ? ` · ${t("entrant.placeAndPoints", { rank, points: formatScore(points ?? 0) })}` : ""}
        </p>
        {seated?.tie && <p>{gameName(tournament, seated, seated.seat)}</p>}
        {takenOut && <p class="faint">{formatWhy(entrant.why)}</p>}
        {needsDirector && isLive(tournament) && <p>{t("entrant.askDirector")}</p>}
        {here && (
          <p>
            <WaitingFor tournament={tournament} />
          </p>
        )}
        {board && <p class="faint">{t("entrant.reportResult")}</p>}
        {inPlay && entrant.status === "ready" && !table && !board && (
          <p class="faint">{nextStepOf(tournament, inPerson)}</p>
        )}
      </div>
      {(inPlay || table) && (
        <div class="row">
          {table && table.match !== here && (
            <ActionButton
              label={t("entrant.goToTable", { number: table.table })}
              tone="primary"
              run={() => goToTable(table.match)}
            />
          )}
          {inPlay && entrant.status === "entered" && (
            <ActionButton label={t("entrant.checkIn")} tone="primary" run={own("check-in")} />
          )}
          {inPlay && withdrawn && (
            <ActionButton label={t("entrant.comeBackIn")} tone="primary" run={own("reinstate")} />
          )}
          {inPlay && !withdrawn && (arena || !here) && (
            <ActionButton
              label={t(arena ? "entrant.takeBreak" : "entrant.withdraw")}
              warning={
                started &&
                (!arena || Boolean(table)) &&
                `${t(tournament.you?.board ? "entrant.withdrawRealBoard" : "entrant.withdrawForfeitsNow")} ${cost}`
              }
              run={own("withdraw")}
            />
          )}
          {inPlay && !here && !withdrawn && <Byes tournament={tournament} entrant={entrant} />}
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
