import type { RosterChoice } from "../../../api";

/** Only what the director has chosen. The server guesses the rest. */
export type Choice = Partial<RosterChoice>;

export function queryOf(choice: Choice): string {
  const pairs = Object.entries(choice).flatMap(([key, value]) => [value ?? []].flat().map((one) => [key, `${one}`]));
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export function withLine(choice: Choice, line: number, wanted: "keep" | "leave_out" | "guess"): Choice {
  const list = (key: "keep" | "leave_out") => [
    ...(choice[key] ?? []).filter((other) => other !== line),
    ...(key === wanted ? [line] : []),
  ];
  return { ...choice, keep: list("keep"), leave_out: list("leave_out") };
}
