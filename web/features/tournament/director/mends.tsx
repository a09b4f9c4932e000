// The ways to take a tournament back a step. Each is shown only where it applies, and asks for a reason.

import { useState } from "preact/hooks";
import { SETTINGS } from "../../../api/tournaments.generated";
import { ActionButton, Button, type Fields, FormDialog, ReasonField, requiredReason } from "../../../components";
import { t } from "../../../i18n";
import { SettingField, stepsOf } from "../settings/SettingField";
import { presentStage, shownRound, stageCount, stageTraits } from "../stages/progress";
import { inStage, toPresentStage } from "../stages/terms";
import type { LiveTournament } from "../useTournament";

type Props = { tournament: LiveTournament };

export function TakeBackRound({ tournament, tone }: Props & { tone?: "primary" }) {
  const { round } = tournament;
  // The key closes the question if another round is published while it is open.
  return round ? (
    <ActionButton
      key={round}
      label={t("mend.takeBackRound", { number: shownRound(tournament, round) })}
      {...(tone && { tone })}
      warning={t("mend.takeBackWarning")}
      needsReason
      run={({ why }) => tournament.send("unpublish", { round, why })}
    />
  ) : null;
}

/** Automatic pacing publishes round 1 with the start, so this takes that round back too. */
export function BackToEntry({ tournament }: Props) {
  const { round } = tournament;
  if (tournament.status === "entry" || round > 1) return null;
  async function goBack({ why }: Fields) {
    if (round) await tournament.send("unpublish", { round, why });
    await tournament.send("unstart", { why });
  }
  return (
    <ActionButton
      label={t("mend.backToEntry")}
      warning={t(round ? "mend.backToEntryWithRound" : "mend.backToEntryWarning")}
      needsReason
      run={goBack}
    />
  );
}

export function EndEarly({ tournament }: Props) {
  return tournament.status === "running" && !tournament.ended_early ? (
    <ActionButton
      label={t("director.endEarly")}
      tone="danger"
      warning={t("director.endEarlyWarning")}
      run={() => tournament.send("finish")}
    />
  ) : null;
}

/** Undoes an early end, or else makes a finished tournament longer. */
export function PlayOn({ tournament }: Props) {
  const roundsLeft =
    tournament.round < (tournament.planned_rounds ?? 0) || presentStage(tournament) < stageCount(tournament);
  if (tournament.ended_early && (roundsLeft || !tournament.planned_rounds || tournament.status === "running"))
    return (
      <ActionButton
        label={t("mend.reopen")}
        warning={t("mend.reopenWarning")}
        needsReason
        run={({ why }) => tournament.send("reopen", { why })}
      />
    );
  const { length } = stageTraits(tournament);
  return tournament.status === "finished" && length !== "best_of" ? (
    <Extend tournament={tournament} length={length} />
  ) : null;
}

function Extend({ tournament, length }: Props & { length: "rounds" | "cycles" | "duration" }) {
  const [chosen, setChosen] = useState<object>();
  const now = inStage(tournament)[length];
  const longer = [...stepsOf(length), ...(SETTINGS[length].duration ? [now + 900] : [])].filter((step) => step > now);
  if (!longer.length) return null;
  const label = t(`mend.extend.${length}`);
  async function extend(fields: Fields) {
    await tournament.send("", { ...toPresentStage(tournament, chosen), why: requiredReason(fields) }, "PATCH");
    setChosen(undefined);
  }
  return (
    <>
      <Button label={label} onClick={() => setChosen({ [length]: Math.min(...longer) })} />
      {chosen && (
        <FormDialog title={label} submit={label} onSubmit={extend} onClose={() => setChosen(undefined)}>
          <p>{t("mend.extendNote")}</p>
          <SettingField
            name={length}
            settings={{ ...inStage(tournament), ...chosen }}
            steps={longer}
            onChange={setChosen}
          />
          <ReasonField />
        </FormDialog>
      )}
    </>
  );
}
