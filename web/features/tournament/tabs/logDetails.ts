// What the log says of an entered result and of a changed setting.

import { useEffect, useState } from "preact/hooks";
import { type Board, type Boards, type LogEvent, request, type Tournament } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import { gameNamed } from "../../../games";
import { listed, t, tIfKnown } from "../../../i18n";
import { clockName, dateOf } from "../../../i18n/format";
import { duelForfeits, duelOutcomes, type Places, samePlaces } from "../results/outcomes";
import { formatAmount, type SettingName } from "../settings/settings";
import { traits } from "../tournament";

/**
 * Finds the board of a result among `events`. One whose round is in `takenBack` has none: other players may have
 * that board's number now.
 */
export function useLoggedBoards(tournament: Tournament, events: LogEvent[], takenBack: LogEvent[]) {
  const stands = ({ type, seq, data }: LogEvent) =>
    type === "result_entered" && !takenBack.some((later) => later.seq > seq && later.data.round === data.round);
  const routeOf = ({ data }: LogEvent) => (traits(tournament).in_rounds ? `rounds/${data.round}` : "boards");
  const results = events.filter(stands);
  const routes = [...new Set(results.map(routeOf))];
  // A round's seats hold until it is taken back, but an arena's one list grows.
  const version = traits(tournament).in_rounds ? takenBack[0]?.seq : results[0]?.seq;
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

export function describeChange(tournament: Tournament, name: string, value: unknown): string {
  const [label, shown] = [tIfKnown(`settings.label.${name}`) ?? name, newValue(tournament, name, value)];
  return shown ? `${label} → ${shown}` : label;
}

/** The log keeps times in milliseconds. Scoring is too long for a line, and is left out. */
function newValue({ game }: Tournament, name: string, value: unknown): string | undefined {
  if (name === "name") return String(value);
  if (name === "starts_at") return value ? dateOf(Number(value)) : t("log.noStartTime");
  if (name === "clock") {
    return clockName(Object.fromEntries(Object.entries(value ?? {}).map(([part, ms]) => [part, Number(ms) / 1000])));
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
