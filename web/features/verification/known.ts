// What this release knows. Anything else is "cannot check". A test holds these lists against the Python verifier's.
// The page holds no game's rules. It knows those that its site has installed, as the command knows those beside it.

import type { RecordEvent } from "../../api";

const words = (text: string) => text.trim().split(/\s+/);

export const LOG_VERSIONS = [1, 2];
export const RECORD_EVENTS = words(`
  created seated reassigned shuffled acted timed_out resigned paused resumed clock_adjusted ended revealed ruled
  restored rekeyed`);
export const LOG_EVENTS = words(`
  created amended appointed dismissed announced paused resumed cut_short finished signed_off cancelled entered claimed
  link_renewed edited checked_in withdrew disqualified reinstated bye_asked bye_dropped started paired swapped published
  table_opened table_replaced result ruled replay_opened upgraded unpublished unstarted reopened result_entered
  board_reopened removed merged seeded outage held arena_ended play_off_ordered play_off_called_off accepted signed_in
  in_person_set team_set category_set team_renamed category_renamed approved declined reconsidered let_in put_back
  forfeited table_closed seat_reassigned dates_set extended overdue defaulted time_proposed time_accepted time_withdrawn
  table_called time_lapsed time_missed key_added`);

export interface Unknown {
  kind: "event" | "game" | "version";
  name: string;
  seq: number;
  /** As in a `Fault`. */
  match?: string;
}

export function unknownInRecord({ seq, type, data }: RecordEvent, installed: string[]): Unknown | undefined {
  if (!RECORD_EVENTS.includes(type)) return { kind: "event", name: type, seq };
  return seq === 1
    ? (unknownVersion("format", data.format, [1], seq) ?? unknownRules(data.rules, installed))
    : undefined;
}

export function unknownInLog({ seq, type, data }: RecordEvent, installed: string[]): Unknown | undefined {
  if (!LOG_EVENTS.includes(type)) return { kind: "event", name: type, seq };
  if (seq > 1 && type !== "upgraded") return undefined;
  const version = unknownVersion("rules_version", data.rules_version ?? 1, LOG_VERSIONS, seq);
  if (seq > 1) return version;
  return (
    unknownVersion("format", data.format, [1], seq) ?? version ?? unknownRules(Object(data.terms).rules, installed)
  );
}

const unknownVersion = (field: string, value: unknown, known: unknown[], seq: number): Unknown | undefined =>
  known.includes(value) ? undefined : { kind: "version", name: `${field} ${JSON.stringify(value)}`, seq };

function unknownRules(rules: unknown, installed: string[]): Unknown | undefined {
  const name = typeof rules === "string" ? rules : JSON.stringify(rules ?? null);
  if (installed.includes(name)) return undefined;
  return { kind: installed.some((id) => id.split("/")[0] === name.split("/")[0]) ? "version" : "game", name, seq: 1 };
}
