import { useState } from "preact/hooks";
import { Problem } from "../../../api/shapes";
import { ActionButton } from "../../../components/ActionButton";
import { phrasebook } from "../../../i18n";
import { navigate } from "../../../router";
import { queue } from "../../disputes/queue";
import type { LiveTournament } from "../useTournament";

const words = phrasebook({
  signOff: ["Sign off", "Утвердить итоги"],
  forGood: [
    "The standings become final. Only an arbiter's ruling can change them afterwards.",
    "Результаты станут окончательными. Изменить их сможет только решение арбитра.",
  ],
  despite: [
    "A dispute is still waiting for a ruling, and may change the standings. If you sign off now and it does, you will have to sign off again.",
    "Спор ещё ждёт решения, и таблица может измениться. Если утвердить итоги сейчас, их, возможно, придётся утверждать заново.",
  ],
});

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
      label={words.signOff}
      tone="primary"
      warning={waiting ? words.despite : words.forGood}
      run={signOff}
    />
  );
}
