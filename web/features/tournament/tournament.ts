import type { ListedTournament, NewTournament, StaffMember, Tournament } from "../../api";
import { FORMATS } from "../../api/tournaments.generated";
import { gameNamed } from "../../games";
import { stageFormat, stageTraits } from "./stages/progress";

export type Format = Tournament["format"];
export type Role = StaffMember["role"];
/** What an organiser chooses, with nothing left out. */
export type Settings = Pick<Tournament, keyof Tournament & keyof NewTournament>;

/** What the format can do. Ask this, and never look at the format's name. For a tournament in play, ask `stageTraits`. */
export const traits = ({ format }: { format: Format }) => FORMATS[format];
export const isLive = ({ status }: ListedTournament): boolean => status === "entry" || status === "running";
/** Until then, a director can put anything right. */
export const isClosed = ({ status }: ListedTournament): boolean => status === "final" || status === "cancelled";
/** Whoever leaves a bracket that has started gives their ties away. */
export const hasBracket = (event: ListedTournament): boolean => stageTraits(event).bracket && event.status !== "entry";
export const hasDeadlines = ({ dates }: Tournament): boolean => Boolean(dates?.rounds.some((row) => row.deadline));
/** A commentator is on the staff, and runs nothing. */
export const officiates = (event: Tournament): boolean => directs(event) || event.you?.role === "arbiter";
export const directs = (event: Tournament): boolean => event.you?.role === "director";
/** Whether the staff have entries to decide on, or answers to read. */
export const hasRegistration = ({ approval, max_entrants, registration }: Tournament): boolean =>
  Boolean(approval || max_entrants || registration.questions);
/** Chat has no spectator delay, so it is not for a commentator who is kept behind by one. */
export const hasChat = (event: Tournament): boolean =>
  Boolean(
    (event.you?.entrant && event.you.entrant.approval !== "needed") ||
      officiates(event) ||
      (event.you?.role && !event.spectator_delay),
  );

/** Whether every table of that format has two seats. A game for two or three plays its knockout so, but not its Swiss. */
export function isOfDuels({ game, format, scoring }: Pick<Settings, "game" | "format" | "scoring">): boolean {
  // The scoring outlasts a game that is taken away.
  const sizes = gameNamed(game)?.info.formats[format] ?? scoring.places.map((row) => row.length);
  return sizes.every((size) => size === 2);
}

/** How many players its smallest table needs. */
export const fewestAtTable = ({ scoring }: Pick<Settings, "scoring">): number =>
  Math.min(...scoring.places.map((row) => row.length));

export const playsDuels = (event: Tournament, stage?: number): boolean =>
  isOfDuels({ ...event, format: stageFormat(event, stage) });
