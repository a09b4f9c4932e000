import { useState } from "preact/hooks";
import { Problem } from "../../../api";
import { ActionButton } from "../../../components";
import { t } from "../../../i18n";
import { navigate } from "../../../router";
import { queue } from "../../disputes/queue";
import type { LiveTournament } from "../useTournament";

export function SignOff({ tournament }: { tournament: LiveTournament }) {
  // A director who plays is shown no cases, and learns of them only from the refusal.
  const [refused, setRefused] = useState(false);
  const waiting = queue.use().some((waiting) => waiting.tournament === tournament.id) || refused;
  async function signOff() {
    try {
      await tournament.send("sign-off", waiting ? { despite_cases: true } : undefined);
    } catch (error) {
      if (error instanceof Problem && error.reason === "cases_open") setRefused(true);
      throw error;
    }
    navigate(`/t/${tournament.id}/standings`);
  }
  return (
    <ActionButton
      label={t("director.signOff")}
      tone="primary"
      warning={t(waiting ? "director.signOffDisputeWarning" : "director.signOffWarning")}
      run={signOff}
    />
  );
}
