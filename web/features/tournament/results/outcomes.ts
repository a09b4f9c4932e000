import type { Board, Tournament } from "../../../api";
import { t } from "../../../i18n";
import { formatScore } from "../format";
import { directs, officiates } from "../tournament";

/** By seat. Null is for the absent. */
export type Places = (number | null)[];

export const boardKey = (board: Board): string => `${board.round} ${board.board}`;
export const boardRoute = (board: Board): string => `rounds/${board.round}/boards/${board.board}`;
export const samePlaces = (one: Places, other: Places | undefined): boolean => one.join() === other?.join();
export const placesOf = (board: Board): Places | undefined =>
  board.status === "over" ? board.seats.map((seat) => seat.place) : undefined;

export const awaitsResult = (board: Board): boolean => board.in_person && board.status === "playing";

export const takesResults = (tournament: Tournament): boolean =>
  officiates(tournament) && (tournament.status === "running" || tournament.status === "finished");

/** Only a director may enter the result of their own game. */
export const isOwnGameOfArbiter = (tournament: Tournament, board: Board): boolean =>
  !directs(tournament) && board.seats.some((seat) => seat.number === tournament.you?.entrant?.number);

/** How a duel that was played can end, in the same order on screen and on a slip. */
export function duelOutcomes({ scoring }: Tournament, board: Board) {
  const [most = 1, least = 0] = scoring.places.find((row) => row.length === 2) ?? [];
  const [win, draw, loss] = [most, (most + least) / 2, least].map(formatScore);
  const [first = "", second = ""] = board.seats.map((seat) => seat.name);
  return [
    { places: [1, 2], score: `${win} : ${loss}`, words: t("results.wins", { name: first }) },
    { places: [1, 1], score: `${draw} : ${draw}`, words: t("results.draw") },
    { places: [2, 1], score: `${loss} : ${win}`, words: t("results.wins", { name: second }) },
  ];
}

export function duelForfeits(board: Board) {
  const [first = "", second = ""] = board.seats.map((seat) => seat.name);
  return [
    { places: [null, 1], words: t("results.absent", { name: first }) },
    { places: [1, null], words: t("results.absent", { name: second }) },
    { places: [null, null], words: t("results.bothAbsent") },
  ];
}

/** People write a shared first place as 1, 1, 2 too. The API counts 1, 1, 3. */
export const ranked = (places: Places): Places =>
  places.map((place) => place && 1 + places.filter((other) => other !== null && other < place).length);

/** Which game of a best-of tie it is, and the tie's score by seat. */
export function tieScoreLabel({ series }: Board): string | undefined {
  if (!series) return undefined;
  return series.game === 1
    ? t("pairings.firstGameOfTie", { count: series.best_of })
    : t("pairings.gameOfTie", { game: series.game, score: series.score.map(formatScore).join("–") });
}

export const enteredBy = ({ entered }: Board): string | undefined =>
  entered ? t(entered.own ? "results.enteredOwn" : "results.enteredBy", { name: entered.by.name }) : undefined;
