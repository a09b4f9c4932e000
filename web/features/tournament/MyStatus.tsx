import { ActionButton } from "../../components/ActionButton";
import { Form } from "../../components/forms";
import { ensureSession, NameField } from "../../components/NameField";
import { phrasebook } from "../../i18n";
import { WaitingFor } from "./Countdown";
import { formatScore, names } from "./format";
import { directs, type Entrant, isLive, isOneWay } from "./shapes";
import { goToTable } from "./useTableRedirect";
import type { LiveTournament } from "./useTournament";

const words = phrasebook({
  yours: ["Your place in the tournament", "Ваше участие"],
  join: ["Join the tournament", "Участвовать"],
  byLink: ["Entry is by personal link: ask the director for yours.", "Вход по личной ссылке: её выдаёт директор."],
  ready: ["You are in", "Вы в турнире"],
  stay: [
    "Keep this page open, and you will be taken to your table.",
    "Не закрывайте страницу: она сама приведёт вас за стол.",
  ],
  entered: ["Check in to be paired", "Отметьтесь, чтобы попасть в жеребьёвку"],
  withdrawn: ["You have withdrawn", "Вы вышли из турнира"],
  resting: ["You are taking a break", "У вас перерыв"],
  missed: ["You missed a game, so you are not being paired", "Вы пропустили партию и не участвуете в жеребьёвке"],
  disqualified: ["You are disqualified", "Вы дисквалифицированы"],
  eliminated: ["You are out of the bracket", "Вы выбыли из сетки"],
  over: ["Thank you for playing", "Спасибо за игру"],
  standing: [
    (rank: number, points: string) => `Place ${rank} · Points: ${points}`,
    (rank: number, points: string) => `${rank}-е место · Очки: ${points}`,
  ],
  table: [(n: number) => `Go to table ${n}`, (n: number) => `За стол ${n}`],
  checkIn: ["Check in", "Отметиться"],
  withdraw: ["Withdraw", "Выйти из турнира"],
  rest: ["Take a break", "Сделать перерыв"],
  forfeits: [
    "Games that fall due while you are away are lost by forfeit.",
    "В партиях, назначенных в ваше отсутствие, будет засчитано поражение.",
  ],
  unpaired: ["You will not be paired until you come back.", "Пока вы не вернётесь, вас не будет в жеребьёвке."],
  forGood: ["You will leave the bracket, and cannot come back.", "Вы покинете сетку и не сможете вернуться."],
  back: ["Come back in", "Вернуться в турнир"],
  byes: ["Sit out a round", "Пропустить тур"],
  worth: [
    (most: number, points: string) => `At most ${most}. Points for each: ${points}.`,
    (most: number, points: string) => `Не больше ${most}. Очков за каждый: ${points}.`,
  ],
  ask: [(n: number) => `Skip round ${n}`, (n: number) => `Пропустить тур ${n}`],
  drop: [(n: number) => `Play round ${n} after all`, (n: number) => `Всё же сыграть тур ${n}`],
});

/** A visitor's way in, or an entrant's place and choices. */
export function MyStatus({ tournament }: { tournament: LiveTournament }) {
  const entrant = tournament.you?.entrant;
  if (!entrant && (!tournament.open_to_entry || tournament.you?.role)) return null;
  if (tournament.status === "cancelled") return null;
  return (
    <section class="card stack yours unprinted" aria-label={words.yours}>
      {entrant ? <EntrantStatus tournament={tournament} entrant={entrant} /> : <EntryForm tournament={tournament} />}
    </section>
  );
}

function EntryForm({ tournament }: { tournament: LiveTournament }) {
  if (tournament.entry === "invite") return <p>{words.byLink}</p>;
  return (
    <Form submit={words.join} onSubmit={(fields) => ensureSession(fields).then(() => tournament.send("entrants", {}))}>
      <NameField autofocus={false} />
    </Form>
  );
}

function headlineOf(tournament: LiveTournament, { status, why }: Entrant): string {
  if (status === "disqualified") return words.disqualified;
  if (!isLive(tournament)) return words.over;
  if (tournament.you?.eliminated) return words.eliminated;
  if (status !== "withdrawn") return status === "ready" ? words.ready : words.entered;
  return why === "no_show" ? words.missed : tournament.format === "arena" ? words.resting : words.withdrawn;
}

export function EntrantStatus({
  tournament,
  entrant,
  here,
}: {
  tournament: LiveTournament;
  entrant: Entrant;
  here?: string;
}) {
  const { table, rank, points, eliminated } = tournament.you ?? {};
  const inPlay = isLive(tournament) && !eliminated && entrant.status !== "disqualified";
  // All who are still in a bracket share first place, which tells them nothing.
  const placed = !(inPlay && isOneWay(tournament));
  const own = (action: string) => () => tournament.send(`entrants/${entrant.number}/${action}`);
  const started = tournament.status === "running";
  const arena = started && tournament.format === "arena";
  const cost = isOneWay(tournament)
    ? words.forGood
    : tournament.format === "round_robin"
      ? words.forfeits
      : words.unpaired;
  return (
    <>
      <div>
        <h2 aria-live="polite">{headlineOf(tournament, entrant)}</h2>
        <p>
          <bdi>{entrant.name}</bdi>
          {placed && rank ? ` · ${words.standing(rank, formatScore(points ?? 0))}` : ""}
        </p>
        {entrant.status === "disqualified" && <p class="faint">{entrant.why}</p>}
        {here && (
          <p>
            <WaitingFor tournament={tournament} />
          </p>
        )}
        {inPlay && entrant.status === "ready" && !table && <p class="faint">{words.stay}</p>}
      </div>
      {inPlay && (
        <div class="row">
          {table && table.match !== here && (
            <ActionButton label={words.table(table.board)} tone="primary" run={() => goToTable(table.match)} />
          )}
          {entrant.status === "entered" && <ActionButton label={words.checkIn} tone="primary" run={own("check-in")} />}
          {entrant.status === "withdrawn"
            ? !isOneWay(tournament) && (
                <ActionButton key="back" label={words.back} tone="primary" run={own("reinstate")} />
              )
            : (arena || !here) && (
                <ActionButton
                  label={arena ? words.rest : words.withdraw}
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
  if (tournament.format !== "swiss" || !offered.length) return null;
  return (
    <details class="byes">
      <summary>{[words.byes, ...entrant.byes.map(names.round)].join(" · ")}</summary>
      <p class="faint">{words.worth(tournament.byes, formatScore(tournament.scoring.requested_bye))}</p>
      <div class="row">
        {offered.map((round) => {
          const asked = entrant.byes.includes(round);
          const run = () =>
            tournament.send(`entrants/${entrant.number}/byes/${round}`, undefined, asked ? "DELETE" : "PUT");
          return <ActionButton key={round} label={asked ? words.drop(round) : words.ask(round)} run={run} />;
        })}
      </div>
    </details>
  );
}
