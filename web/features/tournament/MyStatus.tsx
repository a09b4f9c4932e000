import { type Entrant, isSlow, me, Problem } from "../../api";
import { ActionButton, ErrorMessage } from "../../components";
import { t } from "../../i18n";
import { formatDuration } from "../../i18n/durations";
import { PushOffer } from "../notices/PushOffer";
import { ComeBack } from "../series/EveningCards";
import { badEntryReceipt } from "../verification/entryRequests";
import { KeepProof } from "../verification/KeepProof";
import { WaitingFor } from "./Countdown";
import { LostEntry, NamesakeNotice, useLostEntry } from "./entryNotices";
import { byeHeadline, cancellationReason, formatScore, formatWhy } from "./format";
import { gameName, groupName } from "./labels";
import { EntryForm } from "./registration/EntryForm";
import { HeldBack, isHeldBack } from "./registration/HeldBack";
import { OwnAnswers } from "./registration/OwnAnswers";
import { isRound, placeOfRound, presentStage, shownRound, stageTraits } from "./stages/progress";
import { inStage } from "./stages/terms";
import { cutHeadline, cutNote, missesCut } from "./stages/words";
import { directs, hasBracket, hasDeadlines, isLive } from "./tournament";
import { goToTable } from "./useTableRedirect";
import type { LiveTournament } from "./useTournament";

/** A visitor's way in, or an entrant's place and choices. */
export function MyStatus({ tournament }: { tournament: LiveTournament }) {
  const entrant = tournament.you?.entrant;
  const reader = me.use()?.id;
  const lost = useLostEntry(tournament);
  const badReceipt = badEntryReceipt.use() === tournament.id;
  const mayEnter = !entrant && tournament.open_to_entry && (!tournament.you?.role || tournament.you.invited);
  if (!entrant && !lost && !mayEnter) return null;
  if (tournament.cancellation) return null;
  return (
    <section class="card stack yours unprinted" aria-label={t("entrant.title")}>
      {entrant && <EntrantStatus tournament={tournament} entrant={entrant} />}
      {entrant && tournament.registration.questions && <OwnAnswers tournament={tournament} entrant={entrant} />}
      {entrant?.removable && tournament.entry === "open" && isLive(tournament) && (
        <NamesakeNotice key={`${entrant.number} ${tournament.status}`} tournament={tournament} entrant={entrant} />
      )}
      {entrant && reader && (tournament.status === "finished" || tournament.status === "final") && (
        <div class="row">
          <KeepProof player={reader} tournament={tournament.id} />
        </div>
      )}
      {awaitsTables(tournament) && <PushOffer of="table" />}
      {badReceipt && <ErrorMessage error={new Problem({ code: "bad_entry_receipt" })} />}
      {lost > 0 && <LostEntry tournament={tournament} number={lost} />}
      {mayEnter && (
        <ComeBack tournament={tournament}>
          <EntryForm tournament={tournament} />
        </ComeBack>
      )}
    </section>
  );
}

function awaitsTables(tournament: LiveTournament): boolean {
  const { entrant, eliminated, done } = tournament.you ?? {};
  if (entrant?.status === "waiting" || entrant?.status === "pending") return tournament.open_to_entry;
  return isLive(tournament) && !eliminated && !done && (entrant?.status === "ready" || entrant?.status === "entered");
}

const isLeftOut = (tournament: LiveTournament, entrant: Entrant) => !entrant.start_number && !tournament.open_to_entry;

function headlineOf(tournament: LiveTournament, entrant: Entrant): string {
  const { status, why } = entrant;
  if (status === "disqualified") return t("entrant.youAreDisqualified");
  if (!isLive(tournament)) return t("entrant.thankYouForPlaying");
  const { board, bye } = tournament.you ?? {};
  if (board) return t("entrant.playAtBoard", { ...board, round: shownRound(tournament, board.round) });
  if (status === "withdrawn" && entrant.locked_out) return t("entrant.youWereWithdrawn");
  const atCut = (status !== "withdrawn" || tournament.you?.eliminated) && cutHeadline(tournament, entrant.number);
  if (atCut) return atCut;
  if (tournament.you?.eliminated) return t("entrant.eliminated");
  if (isLeftOut(tournament, entrant)) return t("entrant.startedWithoutYou");
  if (bye) return byeHeadline({ ...bye, round: shownRound(tournament, bye.round) });
  if (status !== "withdrawn") return status === "ready" ? t("entrant.youAreIn") : t("entrant.checkInNeeded");
  return why === "no_show"
    ? t("entrant.missedGame")
    : !stageTraits(tournament).in_rounds
      ? t("entrant.onBreak")
      : t("entrant.youHaveWithdrawn");
}

function nextStepOf(tournament: LiveTournament, inPerson: boolean): string {
  const { round, you } = tournament;
  const { clock, seating } = inStage(tournament, placeOfRound(tournament, round + 1).stage);
  const latest = Math.max(round, you?.bye?.round ?? 0);
  if (you?.arrangement?.status === "overdue") return t("dates.deadlinePassed");
  if (you?.arrangement) return t("entrant.agreeOnTime");
  if (you?.done) return t("entrant.noMoreGames");
  if (you?.entrant?.byes.includes(latest + 1))
    return t("entrant.sittingOutNext", { number: shownRound(tournament, latest + 1) });
  if (!inPerson && hasDeadlines(tournament)) return t("entrant.toldOfRound");
  if (you?.bye) return t("entrant.afterBye");
  if (!inPerson && isSlow(clock)) return t("entrant.noNeedToWait", { time: formatDuration(seating) });
  return t(inPerson ? "entrant.boardShownHere" : "entrant.keepPageOpen");
}

export function EntrantStatus(props: { tournament: LiveTournament; entrant: Entrant; here?: string }) {
  const { tournament, entrant, here } = props;
  const { table, board, rank, group, group_rank, points, eliminated } = tournament.you ?? {};
  const seated = table ?? board;
  const withdrawn = entrant.status === "withdrawn";
  const takenOut = entrant.status === "disqualified" || (withdrawn && entrant.locked_out);
  const needsDirector = takenOut || isLeftOut(tournament, entrant) || (withdrawn && eliminated);
  const leftBehind = (tournament.you?.stage ?? Infinity) < presentStage(tournament);
  const inPlay = isLive(tournament) && !eliminated && !needsDirector;
  // All who are still in a bracket share first place, which tells them nothing.
  const placed = !(inPlay && hasBracket(tournament));
  const inGroup = isLive(tournament) && !leftBehind && group_rank;
  const note = cutNote(tournament, entrant.number);
  const own = (action: string) => () => tournament.send(`entrants/${entrant.number}/${action}`);
  const started = tournament.status === "running";
  const arena = started && !isRound(tournament) && !tournament.cut?.due;
  const cost = hasBracket(tournament)
    ? t("entrant.withdrawFromBracket")
    : stageTraits(tournament).all_play_all
      ? t("entrant.withdrawForfeits")
      : t("entrant.withdrawUnpaired");
  const inPerson = inStage(tournament).in_person || entrant.in_person;
  if (tournament.cancellation)
    return (
      <div>
        <h2 aria-live="polite">{t("calls.cancelled")}</h2>
        <p>
          <bdi>{cancellationReason(tournament.cancellation.why)}</bdi>
        </p>
      </div>
    );
  if (isHeldBack(entrant)) return <HeldBack tournament={tournament} entrant={entrant} />;
  // With nobody waiting, a slip is undone with one click.
  const losesPlace = !arena && tournament.open_to_entry && tournament.registration.waiting > 0;
  const leaving = [
    started &&
      (!arena || table) &&
      `${t(tournament.you?.board ? "entrant.withdrawRealBoard" : "entrant.withdrawForfeitsNow")} ${cost}`,
    losesPlace && t("registration.withdrawWarning"),
  ];
  return (
    <>
      <div>
        <h2 aria-live="polite">{headlineOf(tournament, entrant)}</h2>
        <p>
          <bdi>{entrant.name}</bdi>
          {inGroup ? ` · ${groupName(group)}` : ""}
          {placed && rank
            ? ` · ${t("entrant.placeAndPoints", { rank: inGroup || rank, points: formatScore(points ?? 0) })}`
            : ""}
        </p>
        {(seated?.tie || seated?.play_off) && <p>{gameName(tournament, seated, seated.seat)}</p>}
        {inPlay && !withdrawn && note && <p>{note}</p>}
        {takenOut && <p class="faint">{formatWhy(entrant.why)}</p>}
        {needsDirector && isLive(tournament) && !leftBehind && <p>{t("entrant.askDirector")}</p>}
        {here && (
          <p>
            <WaitingFor tournament={tournament} />
          </p>
        )}
        {board && <p class="faint">{t("entrant.reportResult")}</p>}
        {inPlay && entrant.status === "ready" && !table && !board && !missesCut(tournament, entrant.number) && (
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
              warning={leaving.filter(Boolean).join(" ")}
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
  if (!stageTraits(tournament).byes || placeOfRound(tournament, first).playOff || !offered.length) return null;
  return (
    <details class="byes">
      <summary>
        {[
          t("entrant.sitOutRound"),
          ...entrant.byes.map((number) => t("tournament.roundNumber", { number: shownRound(tournament, number) })),
        ].join(" · ")}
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
              label={
                asked
                  ? t("entrant.cancelBye", { number: shownRound(tournament, round) })
                  : t("entrant.requestBye", { number: shownRound(tournament, round) })
              }
              run={run}
            />
          );
        })}
      </div>
    </details>
  );
}
