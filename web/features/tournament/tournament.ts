import type { ListedTournament, NewTournament, StaffMember, Tournament } from "../../api";
import { FORMATS } from "../../api/tournaments.generated";

export type Format = Tournament["format"];
export type Role = StaffMember["role"];
/** What an organiser chooses, with nothing left out. */
export type Settings = Pick<Tournament, keyof Tournament & keyof NewTournament>;

/** What the format can do. Ask this, and never look at the format's name. */
export const traits = ({ format }: { format: Format }) => FORMATS[format];
export const isLive = ({ status }: ListedTournament): boolean => status === "entry" || status === "running";
/** Until then, a director can put anything right. */
export const isClosed = ({ status }: ListedTournament): boolean => status === "final" || status === "cancelled";
/** Whoever leaves a bracket that has started gives their ties away. */
export const hasBracket = (event: ListedTournament): boolean => traits(event).bracket && event.status !== "entry";
/** A commentator is on the staff, and runs nothing. */
export const officiates = (event: Tournament): boolean => directs(event) || event.you?.role === "arbiter";
export const directs = (event: Tournament): boolean => event.you?.role === "director";
