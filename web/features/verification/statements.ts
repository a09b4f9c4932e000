// Words what was found. A message has the part and the code that libs/fairtable_record/statements.py gives it.

import type { RecordEvent } from "../../api";
import { listed, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import type { Fault } from "./chain";
import { fingerprint } from "./fingerprint";
import type { Receipted } from "./heldProof";
import type { Unknown } from "./known";
import { type Act, isHouseBot, type Own, type Signing } from "./playerSignatures";
import type { BundleOutcome, RecordOutcome } from "./verifyFile";

const MOST_NAMES = 5;
const UNKNOWN = {
  event: "verdict.unchecked.unknown_event",
  game: "verdict.unchecked.unknown_game",
  version: "verdict.unchecked.unknown_version",
} as const;

export interface Place {
  match: string;
  seq: number;
}

export interface Statement {
  text: string;
  /** Where the replay can show it. */
  place?: Place | undefined;
}

type Said = Statement | string | false | undefined;
export type Parts = Record<"proved" | "word" | "unchecked", Said[]>;

export const describeFault = ({ flaw, seq, match, detail }: Fault, inBundle = false): string => {
  const where = !inBundle
    ? t("verdict.faultAt", { seq })
    : match === undefined
      ? t("verdict.faultInLog", { seq })
      : t("verdict.faultInMatch", { seq, match });
  return `${where} ${t(`verdict.flaw.${flaw}`)} ${detail ?? ""}`;
};

export const cannotCheck = ({ kind, name }: Unknown): string =>
  kind === "game"
    ? t("verdict.headline.notInstalled", { name: name.split("/")[0]?.slice(0, 40) ?? "" })
    : t("verdict.headline.cannotCheck");

const when = ({ type, move }: Act): string => t("verdict.when", { type, move });

/** What each player's signatures show, for the head of a match's verdict. */
export function signingStatements(signings: Signing[]): Statement[] {
  return signings.flatMap((signing): Statement[] => {
    const { name, player } = signing;
    if (isHouseBot(player)) return [{ text: t("verdict.player.houseBot", { name }) }];
    if (signedThroughout(signing)) return [{ text: t("verdict.player.signed", { name }) }];
    if (!signing.keys.length) return [{ text: t("verdict.player.never", { name }), place: signing.unsigned[0] }];
    const [change, unsigned] = [signing.changes[0], signing.unsigned[0]];
    const count = signing.changes.length;
    return [
      ...(change ? [{ text: t("verdict.player.changed", { name, when: when(change), count }), place: change }] : []),
      ...(unsigned ? [{ text: t("verdict.player.unsigned", { name, when: when(unsigned) }), place: unsigned }] : []),
    ];
  });
}

/** One for each game in which something was done in the reader's name by another key, or by none. */
export function warnings(own: Own[]): Statement[] {
  return own.flatMap(({ name, others }) =>
    [...new Set(others.map(({ match }) => match))].flatMap((match) => {
      const acts = others.filter((act) => act.match === match);
      const [place, count] = [acts[0], acts.length];
      return place ? [{ text: t("verdict.word.not_own", { name, count, when: when(place) }), place }] : [];
    }),
  );
}

export function recordParts(checked: NonNullable<RecordOutcome["checked"]>): Parts {
  const { events, signings, shuffles } = checked;
  const people = signings.filter(({ player }) => !isHouseBot(player));
  const shared = sharedParts({ ...checked, events: events.length, receipts: checked.met.size });
  return {
    proved: [
      ...shared.proved,
      ...people.filter(signedThroughout).map(({ name, keys: [key = ""] }) => {
        return t("verdict.proved.signed", { name, fingerprint: fingerprint(key) });
      }),
    ],
    word: [
      ...people.flatMap(({ name, changes, unsigned }) => [
        ...changes.slice(0, MOST_NAMES).map((place) => ({
          text: t("verdict.word.key_changed", { name, when: when(place) }),
          place,
        })),
        unsigned[0] && {
          text: t("verdict.word.unsigned", { name, when: when(unsigned[0]), count: movesIn(unsigned) }),
          place: unsigned[0],
        },
      ]),
      ...signings.map(({ player, name }) => isHouseBot(player) && t("verdict.word.house_bot", { name })),
      ...imposedIn(events),
      ...shared.word,
    ],
    unchecked: [...shared.unchecked, shuffles !== null && t("verdict.unchecked.hidden_cards")],
  };
}

export function bundleParts(checked: NonNullable<BundleOutcome["checked"]>, games: number): Parts {
  const { signings, seeds, entryKeys, enteredResults } = checked;
  const people = signings.filter(({ player, acts }) => !isHouseBot(player) && movesIn(acts));
  const [steady, bots] = [people.filter(signedThroughout), signings.filter(({ player }) => isHouseBot(player)).length];
  const tied = steady.filter(({ player, keys: [key = ""] }) => entryKeys.get(player)?.includes(key)).length;
  const changed = people.filter(({ changes }) => changes.length);
  const unsigned = people.filter((signing) => signing.unsigned.length);
  const shared = sharedParts({ ...checked, shuffles: checked.shuffles || null });
  return {
    proved: [
      ...shared.proved,
      t("verdict.proved.all_records", { count: games }),
      seeds.proved > 0 && t("verdict.proved.seeds", { count: seeds.proved }),
      steady.length > 0 && t("verdict.proved.entrants_signed", { count: steady.length, total: people.length }),
      tied > 0 && t("verdict.proved.entry_keys", { count: tied }),
    ],
    word: [
      changed[0] && {
        text: t("verdict.word.entrants_changed_key", { count: changed.length, who: namesOf(changed) }),
        place: changed[0].changes[0],
      },
      unsigned[0] && {
        text: t("verdict.word.entrants_unsigned", { count: unsigned.length, who: namesOf(unsigned) }),
        place: unsigned[0].unsigned[0],
      },
      bots > 0 && t("verdict.word.house_bots", { count: bots }),
      seeds.unproved > 0 && t("verdict.word.seeds_unproved", { count: seeds.unproved }),
      enteredResults > 0 && t("verdict.word.entered_results", { count: enteredResults }),
      t("verdict.word.manual_acts"),
      ...shared.word,
    ],
    unchecked: [
      t("verdict.unchecked.left_to_command"),
      ...shared.unchecked,
      checked.shuffles > 0 && t("verdict.unchecked.hidden_cards"),
    ],
  };
}

function sharedParts(found: {
  events: number;
  shuffles: number | null;
  receipts: number;
  restores: Receipted["restores"];
  unknown: Unknown | undefined;
  own: Own[];
}): Parts {
  const { events, shuffles, receipts, restores, unknown, own } = found;
  return {
    proved: [
      t("verdict.proved.chain", { count: events }),
      shuffles !== null && t("verdict.proved.shuffles", { count: shuffles }),
      receipts > 0 && t("verdict.proved.receipts", { count: receipts }),
      ...own.map(
        ({ name, moves, others }) =>
          moves > 0 && !others.length && t("verdict.proved.own_signed", { name, count: moves }),
      ),
    ],
    word: [
      ...restores.map(({ since, lost }) => {
        const restored = t("verdict.word.restored", { when: dateOf(since) });
        return lost.length ? `${restored} ${t("verdict.receiptsLost", { lines: lost.join(", ") })}` : restored;
      }),
      t("verdict.word.times"),
      t("verdict.word.names"),
    ],
    unchecked: [
      unknown && t(UNKNOWN[unknown.kind], { name: unknown.name.slice(0, 40), seq: unknown.seq }),
      receipts === 0 && t("verdict.unchecked.no_receipts"),
      t("verdict.unchecked.latest"),
      t("verdict.unchecked.fair_play"),
    ],
  };
}

/** What the clock, the host or an official did at the table. */
function imposedIn(events: RecordEvent[]): Statement[] {
  const names = new Map<unknown, string>();
  const [byClock, said]: [Map<string, RecordEvent[]>, Statement[]] = [new Map(), []];
  for (const place of events) {
    const { type, data } = place;
    const name = names.get(data.seat) ?? String(data.name ?? "");
    if (type === "timed_out") said.push({ text: t("verdict.word.timed_out", { name }), place });
    else if (type === "reassigned") said.push({ text: t("verdict.word.reassigned", { name }), place });
    else if (type === "ended" && data.reason === "forfeit") said.push({ text: t("verdict.word.absent") });
    else if (type === "resigned" && (data.by ?? "player") !== "player")
      said.push({ text: t("verdict.word.put_out", { name }), place });
    else if (type === "acted" && data.by === "clock") byClock.set(name, [...(byClock.get(name) ?? []), place]);
    if (type === "seated" || type === "reassigned") names.set(data.seat, String(data.name));
  }
  for (const [name, moves] of byClock)
    said.push({ text: t("verdict.word.by_clock", { name, count: moves.length }), place: moves[0] });
  const rulings = events.filter(({ type }) => type === "ruled");
  if (rulings.length) said.push({ text: t("verdict.word.rulings", { count: rulings.length }), place: rulings[0] });
  return said;
}

const signedThroughout = ({ keys, unsigned }: Signing): boolean => keys.length === 1 && !unsigned.length;

const movesIn = (acts: Act[]): number => acts.filter(({ type }) => type !== "seated").length;

function namesOf(signings: Signing[]): string {
  const [names, count] = [signings.slice(0, MOST_NAMES).map(({ name }) => name), signings.length - MOST_NAMES];
  return listed(count > 0 ? [...names, t("verdict.andMore", { count })] : names);
}
