// For a projector. Its address sends no cookie, so it shows the public, delayed view even in a director's browser.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Round, StandingsPage } from "../../../api";
import { Button, ErrorMessage, LoadingOrError, ReconnectingBanner } from "../../../components";
import { dotted, language, t } from "../../../i18n";
import { useTitle } from "../../../router";
import { WaitingFor } from "../Countdown";
import { duelSeatName, formatScore } from "../format";
import { roundName } from "../labels";
import { isRound, tableInPlay } from "../stages/progress";
import { stageName } from "../stages/words";
import { useHallLists } from "../teams/useHallLists";
import { playsDuels } from "../tournament";
import { type LiveTournament, useTournament, useTournamentQuery } from "../useTournament";

const PAGE_TIME = 12_000;

interface Line {
  number: number;
  name: string;
  /** The table, or the rank. */
  figure: number | string;
  detail: string;
}

export function HallScreen({ id }: { id: string }) {
  const { tournament, error } = useTournament(id);
  useTitle(t("hall.title"), tournament?.name);
  if (!tournament) return <LoadingOrError error={error} />;
  return (
    <div class="hall">
      <ReconnectingBanner shown={Boolean(error)} />
      <div class="row spread">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p>
          <WaitingFor tournament={tournament} />
        </p>
      </div>
      {/* A new round starts again from its pairings. */}
      <Lists key={isRound(tournament) && tournament.round} tournament={tournament} />
    </div>
  );
}

function Lists({ tournament }: { tournament: LiveTournament }) {
  const { round: number, status, cut } = tournament;
  const inRounds = isRound(tournament);
  const stage = tableInPlay(tournament);
  const route = status !== "running" || !number ? null : inRounds ? `rounds/${number}` : "boards";
  const round = useTournamentQuery<Pick<Round, "boards"> & Partial<Round>>(tournament, route);
  const ranking = useTournamentQuery<StandingsPage>(
    tournament,
    number ? "standings/page" : null,
    `limit=${tournament.entrants}&by_group=${status === "running"}&stage=${stage}`,
  );
  const forTeams = useHallLists(tournament, stage > 1 || Boolean(ranking.answer?.rows.some((row) => row.points > 0)));
  const [turn, setTurn] = useState(0);
  const [paused, setPaused] = useState(false);
  if (route && !round.answer) return <LoadingOrError error={round.error} />;

  const pairings = round.answer ? byName(tournament, round.answer) : [];
  const standings = ranking.answer?.rows ?? [];
  const standingsTitle = t(status === "final" ? "hall.finalStandings" : "tournament.tab.standings");
  const lists = [
    pairings.length > 0 && {
      kind: "pairings",
      title: dotted(t("tournament.tab.pairings"), stageName(tournament), inRounds && roundName(tournament, number)),
      lines: pairings,
    },
    standings.some((row) => row.points > 0) && {
      kind: "standings",
      title: dotted(
        standingsTitle,
        (stage || cut) && stageName(tournament),
        cut && `✓ ${t("stages.top", { count: cut.advance })}`,
      ),
      lines: standings.map((row) => ({
        ...row,
        figure: ranking.answer?.groups?.length && status === "running" ? `${row.group}${row.group_rank}` : row.rank,
        detail: `${row.qualifies ? "✓ " : ""}${formatScore(row.points)}`,
      })),
    },
    ...forTeams,
  ].filter((list) => list !== false);
  const list = lists[turn % lists.length];
  if (!list) return ranking.error ? <ErrorMessage error={ranking.error} /> : <p>{t("pairings.none")}</p>;
  return (
    <Pages {...list} turn={turn} paused={paused} onEnd={() => setTurn(turn + 1)}>
      <Button label={t(paused ? "hall.resume" : "hall.pause")} tone="quiet" onClick={() => setPaused(!paused)} />
    </Pages>
  );
}

function byName(tournament: LiveTournament, round: Pick<Round, "boards"> & Partial<Round>): Line[] {
  const boards = round.boards.filter((board) => isRound(tournament) || board.status === "playing");
  const seated = boards.flatMap((board) =>
    board.seats.map(({ number, name, team }, seat) => ({
      number,
      name,
      figure: t("pairings.tableNumber", { number: board.table }),
      detail: playsDuels(tournament)
        ? dotted(team, duelSeatName(tournament, seat), t("hall.against", { name: board.seats[1 - seat]?.name ?? "—" }))
        : dotted(team, t("hall.seatNumber", { number: seat + 1 })),
    })),
  );
  const byes = (round.byes ?? []).map((bye) => ({
    ...bye,
    figure: "—",
    detail: t(`standings.result.${bye.kind}_bye`),
  }));
  const free = (round.all_free ?? []).map((who) => ({ ...who, figure: "—", detail: t("pairings.free") }));
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return [...seated, ...byes, ...free].sort((one, other) => compare(one.name, other.name));
}

/** The browser flows the lines into columns as high as the screen. A page is a screen's width of those columns. */
function Pages(props: {
  kind: string;
  /** How many lists have been shown. */
  turn: number;
  title: string;
  lines: Line[];
  paused: boolean;
  onEnd(): void;
  children: ComponentChildren;
}) {
  const list = useRef<HTMLOListElement>(null);
  const [count, setCount] = useState(1);
  const [turned, setTurned] = useState(0);
  const page = Math.min(turned, count - 1);
  useLayoutEffect(() => {
    const element = list.current as HTMLOListElement;
    // The widths are rounded to whole pixels.
    const measure = () => setCount(Math.max(1, Math.ceil(element.scrollWidth / element.clientWidth - 0.1)));
    const watcher = new ResizeObserver(measure);
    watcher.observe(element);
    measure();
    return () => watcher.disconnect();
  }, [props.lines]);

  function next() {
    setTurned((page + 1) % count);
    if (page + 1 === count) props.onEnd();
  }
  useEffect(() => {
    if (props.paused) return;
    const timer = setTimeout(next, PAGE_TIME);
    return () => clearTimeout(timer);
  }, [page, count, props.paused, props.turn]);

  return (
    <>
      <div class="row tools">
        <h2>{props.title}</h2>
        {count > 1 && <span>{t("hall.pageOf", { page: page + 1, count })}</span>}
        {props.children}
        <Button label={t("hall.next")} tone="quiet" onClick={next} />
      </div>
      <div class="hall-pages">
        <ol ref={list} data-kind={props.kind} style={{ transform: `translateX(${-100 * page}%)` }}>
          {props.lines.map(({ number, name, figure, detail }) => (
            <li key={number}>
              <bdi class="who">{name}</bdi>
              <b>{figure}</b>
              <bdi class="detail">{detail}</bdi>
            </li>
          ))}
        </ol>
      </div>
    </>
  );
}
