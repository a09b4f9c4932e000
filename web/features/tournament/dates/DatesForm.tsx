import { useState } from "preact/hooks";
import type { Dates, RoundDates, Tournament } from "../../../api";
import { Button, Card, Checkbox, Field, type Fields, Form, RadioGroup, Select } from "../../../components";
import { t } from "../../../i18n";
import { formatDuration } from "../format";
import { lastTraits, presentStage, shownRound, stageCount } from "../stages/progress";
import { allStages } from "../stages/terms";
import { playsDuels, traits } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { daysLater, fromField, ownZone, toField } from "./times";
import { agreesOnTimes, defaultInWords } from "./words";

const HOUR = 3600;
const MOST_ROUNDS = 100;
const EVERY = [3, 7, 14, 28];
const GRACES = [0, HOUR, 12 * HOUR, 24 * HOUR, 72 * HOUR];

/** Only what was changed is sent, so that two directors do not undo each other. */
export function DatesForm({ tournament, onClose }: { tournament: LiveTournament; onClose(): void }) {
  const saved: Dates = tournament.dates ?? { rounds: [], default: "forfeit", grace: 24 * HOUR };
  const duel = playsDuels(tournament);
  const [changed, setChanged] = useState<Record<number, RoundDates>>({});
  const [ruleChanges, setRuleChanges] = useState<Partial<Pick<Dates, "default" | "grace">>>({});
  const [pattern, setPattern] = useState({ first: null as number | null, every: 7, deadlines: duel });
  const [count, setCount] = useState(Math.max(likelyRounds(tournament), ...saved.rounds.map((row) => row.round)));
  const next = tournament.round + 1;
  const rule = { ...saved, ...ruleChanges };
  const rows = Array.from({ length: count }, (_, index): RoundDates => {
    const round = index + 1;
    return changed[round] ?? saved.rounds.find((row) => row.round === round) ?? undated(round);
  });

  function fill(more: Partial<typeof pattern>, from = next, upTo = count) {
    const { first, every, deadlines } = { ...pattern, ...more };
    setPattern({ first, every, deadlines });
    if (!first) return;
    const filled = { ...changed };
    for (let round = from; round <= upTo; round++) {
      const starts_at = daysLater(first, (round - next) * every);
      // The last day is the director's, to decide the unplayed games before the next round.
      filled[round] = { round, starts_at, deadline: deadlines ? daysLater(starts_at, every - 1) : null };
    }
    setChanged(filled);
  }
  function addRound() {
    setCount(count + 1);
    fill({}, count + 1, count + 1);
  }
  async function save({ why = "" }: Fields) {
    await tournament.send(
      "dates",
      { rounds: Object.values(changed), ...ruleChanges, why: why.trim() || null },
      "PATCH",
    );
    onClose();
  }
  const change = (row: RoundDates) => setChanged({ ...changed, [row.round]: row });

  return (
    <Card title={t("dates.title")} tone="settings-form">
      <Form submit={t("dates.save")} onSubmit={save} onCancel={onClose}>
        <p class="faint">{t("dates.inYourZone", { zone: ownZone() })}</p>
        {next <= count && (
          <>
            <div class="pair">
              <TimeField
                label={t("dates.firstStart", { number: shownRound(tournament, next) })}
                value={pattern.first}
                onChange={(first) => fill({ first })}
              />
              <Select
                label={t("dates.every")}
                options={EVERY.map((days) => [days, t("dates.everyDays", { days })])}
                value={pattern.every}
                onChange={(every) => fill({ every })}
              />
            </div>
            {duel && (
              <Checkbox
                label={t("dates.withDeadlines")}
                checked={pattern.deadlines}
                onChange={(deadlines) => fill({ deadlines })}
              />
            )}
          </>
        )}
        <p class="hint">
          {t(!duel ? "dates.largerTablesNote" : agreesOnTimes(tournament) ? "dates.formNote" : "dates.noAgreement")}
        </p>
        {lastTraits(tournament).bracket && <p class="faint">{t("dates.bracketNote")}</p>}
        {rows.slice(Math.max(0, tournament.round - 1)).map((row) => (
          <fieldset key={row.round} class="round-dates">
            <legend>{t("tournament.roundNumber", { number: shownRound(tournament, row.round) })}</legend>
            {row.round >= next && (
              <TimeField
                label={t("dates.start")}
                value={row.starts_at}
                onChange={(starts_at) => change({ ...row, starts_at })}
              />
            )}
            {duel && (
              <TimeField
                label={t("dates.deadline")}
                value={row.deadline}
                onChange={(deadline) => change({ ...row, deadline })}
              />
            )}
            <Button label={t("dates.clear")} tone="quiet" onClick={() => change(undated(row.round))} />
          </fieldset>
        ))}
        {(traits(tournament).length !== "rounds" || stageCount(tournament) > 1) && count < MOST_ROUNDS && (
          <div class="row">
            <Button label={t("dates.addRound")} onClick={addRound} />
          </div>
        )}
        {agreesOnTimes(tournament) && rows.some((row) => row.deadline) && (
          <>
            <RadioGroup<Dates["default"]>
              label={t("dates.ifUnplayed")}
              options={(["forfeit", "director"] as const).map((one) => [one, t(`dates.default.${one}`)])}
              value={rule.default}
              onChange={(chosen) => setRuleChanges({ ...ruleChanges, default: chosen })}
            />
            {rule.default === "forfeit" && (
              <Select
                label={t("dates.grace")}
                options={[...new Set([...GRACES, saved.grace])].map((one) => [
                  one,
                  one ? formatDuration(one) : t("dates.noGrace"),
                ])}
                value={rule.grace}
                onChange={(grace) => setRuleChanges({ ...ruleChanges, grace })}
              />
            )}
            <p class="faint">{t("dates.playersRead", { text: defaultInWords(tournament, rule) })}</p>
          </>
        )}
        {saved.rounds.length > 0 && (
          <Field label={t("common.publicReason")} note={t("dates.playersAreTold")} name="why" maxLength={1000} />
        )}
      </Form>
    </Card>
  );
}

const undated = (round: number): RoundDates => ({ round, starts_at: null, deadline: null });

/** A half-typed date is no time yet, so what was typed is kept for as long as it stands for `value`. */
function TimeField(props: { label: string; value: number | null; onChange(value: number | null): void }) {
  const [typed, setTyped] = useState("");
  function change({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) {
    setTyped(value);
    props.onChange(fromField(value));
  }
  const shown = fromField(typed) === props.value ? typed : toField(props.value);
  return <Field label={props.label} type="datetime-local" value={shown} onInput={change} />;
}

/** Until the start, a round robin's or a bracket's length follows from those who have entered so far. */
function likelyRounds(tournament: Tournament): number {
  const { planned_rounds, round, stages, stage_progress } = tournament;
  const present = presentStage(tournament);
  const [now = 0, ...later] = allStages(tournament)
    .map((settings, at) =>
      roundsFor(settings, Math.min(tournament.entrants || Infinity, stages[at - 1]?.advance ?? tournament.entrants)),
    )
    .slice(present - 1);
  const before = (stage_progress[present - 1]?.first_round ?? 1) - 1;
  const toCut = planned_rounds ?? Math.max(before + now, round + 1);
  return Math.min(
    later.reduce((sum, rounds) => sum + rounds, toCut),
    MOST_ROUNDS,
  );
}

function roundsFor(settings: Tournament, entrants: number): number {
  const { rounds, cycles, groups, best_of, final_best_of } = settings;
  const [field, { length, bracket, second_chance }] = [Math.max(2, entrants), traits(settings)];
  const columns = Math.ceil(Math.log2(field)) * (second_chance ? 2 : 1);
  const group = Math.max(2, Math.ceil(field / groups));
  if (bracket) return (columns - 1) * best_of + (final_best_of || best_of);
  return length === "rounds" ? rounds : (group - 1 + (group % 2)) * cycles;
}
