import { Problem } from "../../../../api";
import { format } from "./format";
import { registration } from "./registration";
import type { Section } from "./section";
import { stages } from "./stages";
import { teams } from "./teams";
import { timing } from "./timing";

export const SECTIONS: Section[] = [format, timing, stages, registration, teams];

/** Refusals whose words name no setting. */
const SETTING_BY_REASON: Record<string, string> = { slow_arena: "clock", delay_running: "spectator_delay" };

/** The one that holds the setting which the server's refusal is about. Those under More settings are `others`. */
export function sectionAbout(error: unknown, sections: Section[], others: string[]): Section | "more" | undefined {
  if (!(error instanceof Problem)) return undefined;
  const quoted = [...error.message.matchAll(/`([a-z_]+)/g)].map((found) => found[1]);
  const names = [/^stage \d/.test(error.message) && "stages", SETTING_BY_REASON[error.reason], ...quoted];
  const holderOf = (name: string) =>
    others.includes(name) ? "more" : sections.find((section) => section.holds.includes(name));
  return names.map((name) => (name ? holderOf(name) : undefined)).find(Boolean);
}
