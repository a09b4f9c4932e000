import type { ListedTournament, NewTournament, StaffMember, Tournament } from "../../api";

export type Format = Tournament["format"];
export type Role = StaffMember["role"];
/** What an organiser chooses, with nothing left out. */
export type Settings = Pick<Tournament, keyof Tournament & keyof NewTournament>;

export const isKnockout = ({ format }: { format: Format }): boolean => format.endsWith("knockout");
export const isLive = ({ status }: ListedTournament): boolean => status === "entry" || status === "running";
/** Whoever leaves a bracket gives their ties away, and cannot return. */
export const isOneWay = (event: ListedTournament): boolean => isKnockout(event) && event.status !== "entry";
/** A commentator is on the staff, and runs nothing. */
export const officiates = (event: Tournament): boolean => directs(event) || event.you?.role === "arbiter";
export const directs = (event: Tournament): boolean => event.you?.role === "director";
