// What the log says of an entered result and of a changed setting.

import { useEffect, useState } from "preact/hooks";
import { type Board, type Boards, type LogEvent, request, type StageTerms, type Tournament } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import { gameNamed } from "../../../games";
import { dotted, listed, t, tIfKnown } from "../../../i18n";
import { clockName, dateOf } from "../../../i18n/format";
import { formatDuration } from "../format";
import { duelForfeits, duelOutcomes, type Places, samePlaces } from "../results/outcomes";
import { formatAmount, type SettingName } from "../settings/settings";
import { isRound, placeOfRound } from "../stages/progress";

export const isResult = ({ type }: LogEvent): boolean => type === "result_entered" || type === "defaulted";

/**
 * Finds the board of a result among `events`. One whose round is in `takenBack` has none: other players may have
 * that board's number now.
 */
export function useLoggedBoards(tournament: Tournament, events: LogEvent[], takenBack: LogEvent[]) {
  const stands = (event: LogEvent) =>
    isResult(event) && !takenBack.some((later) => later.seq > event.seq && later.data.round === event.data.round);
  const routeOf = ({ data }: LogEvent) =>
    isRound(tournament, Number(data.round))
      ? `rounds/${data.round}`
      : `boards?stage=${placeOfRound(tournament, Number(data.round)).stage}`;
  const results = events.filter(stands);
  const routes = [...new Set(results.map(routeOf))];
  // A round's seats hold until it is taken back, but an arena's one list grows.
  const version = routes.some((route) => route.startsWith("boards")) ? results[0]?.seq : takenBack[0]?.seq;
  const [got, setGot] = useState<{ version?: number | undefined; boards: Board[] }>({ boards: [] });
  useEffect(() => {
    let wanted = true;
    const asked = routes.map((route) => request<Boards>("GET", `tournaments/${tournament.id}/${route}`));
    // Without its board, a result is still shown as places.
    void Promise.allSettled(asked).then((answers) => {
      const boards = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value.boards : []));
      if (wanted) setGot({ version, boards });
    });
    return () => {
      wanted = false;
    };
  }, [tournament.id, routes.join(), version]);
  return (event: LogEvent): Board | undefined =>
    stands(event) && got.version === version
      ? got.boards.find(({ round, board }) => round === event.data.round && board === event.data.board)
      : undefined;
}

export function describeResult(tournament: Tournament, places: Places, board: Board | undefined): string {
  if (!board) return t("log.places", { places: places.map((place) => place ?? "–").join(" : ") });
  const names = board.seats.map((seat) => seat.name);
  const outcomes = names.length === 2 ? [...duelOutcomes(tournament, board), ...duelForfeits(board)] : [];
  const outcome = outcomes.find((one) => samePlaces(one.places, places));
  if (outcome) return `${names.join(" – ")} (${outcome.words})`;
  const placeName = (place: Places[number] | undefined) =>
    place ? t("result.place", { place }) : t("standings.result.no_show");
  return listed(names.map((name, seat) => `${name} (${placeName(places[seat])})`));
}

export function describeOutage({ moves, ms }: LogEvent["data"]): string {
  const seconds = Math.max(1, Math.round(Number(ms) / 1000));
  const time = formatDuration(seconds < 120 ? seconds : Math.round(seconds / 60) * 60);
  return t(`log.outage.${moves as "start" | "break" | "arena" | "closing"}`, { time });
}

export function teamDetails({ type, data }: LogEvent): string | undefined {
  if (type === "team_renamed" || type === "category_renamed") return `${data.old} → ${data.new ?? "—"}`;
  return type === "team_set" || type === "category_set" ? String(data.team ?? data.category ?? "—") : undefined;
}

export function describeChange(tournament: Tournament, name: string, value: unknown): string {
  const [label, shown] = [tIfKnown(`settings.label.${name}`) ?? name, newValue(tournament, name, value)];
  return shown ? `${label} → ${shown}` : label;
}

/** The log keeps times in milliseconds. Scoring is too long for a line, and is left out. */
function newValue({ game }: Tournament, name: string, value: unknown): string | undefined {
  if (name === "name") return String(value);
  if (name === "starts_at") return value ? dateOf(Number(value)) : t("log.noStartTime");
  if (name === "entry_closes_at" && value) return dateOf(Number(value));
  if (value === 0 && /^(entry_closes_at|max_entrants|min_rating|max_rating)$/.test(name))
    return t("registration.noLimit");
  if (name === "clock") {
    return clockName(Object.fromEntries(Object.entries(value ?? {}).map(([part, ms]) => [part, Number(ms) / 1000])));
  }
  if (name === "stages") {
    const stages = (value as StageTerms[]).map(({ advance, format }) =>
      dotted(t("stages.top", { count: advance }), format && t(`settings.choice.${format}`)),
    );
    return stages.join(" → ") || t("tournament.no");
  }
  if (name === "options") {
    const modes = gameNamed(game)?.modes();
    return modes?.find(({ id }) => id === (value as { mode?: string }).mode)?.name;
  }
  if (typeof value === "boolean") return t(value ? "tournament.yes" : "tournament.no");
  if (typeof value === "string") return tIfKnown(`settings.choice.${value}`);
  if (typeof value !== "number" || !(name in SETTINGS)) return undefined;
  const setting = name as SettingName;
  return formatAmount(setting, SETTINGS[setting].duration ? value / 1000 : value);
}
