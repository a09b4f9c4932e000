import type { ListedCase, NewRuling, Status } from "../../api";

export type Ground = ListedCase["ground"];
export type Kind = NewRuling["kind"];
export type Branch = NonNullable<NewRuling["branch"]>;
export type Proposal = Pick<NewRuling, "kind" | "places" | "seats" | "seconds" | "branch">;

export const waits = ({ status }: ListedCase): boolean => status === "open" || status === "appealed";
export const runs = (status: Status): boolean => status === "playing" || status === "paused";
export const decides = (kind: string): boolean => ["result", "annul", "replay"].includes(kind);
