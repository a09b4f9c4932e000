import { useState } from "preact/hooks";
import { type Round, type Tournament, useQuery } from "../../../api";
import { ErrorMessage, Select } from "../../../components";
import { dotted, t } from "../../../i18n";
import { roundName } from "../labels";
import { roundsOf } from "../stages/progress";

/** The algorithm and the seed of a round, from which a verifier pairs it again. */
export function PairingMethod({ tournament }: { tournament: Tournament }) {
  const [round, setRound] = useState(0);
  const { answer, error } = useQuery<Round>(round ? `tournaments/${tournament.id}/rounds/${round}` : null);
  const numbers = roundsOf(tournament);
  if (!numbers.length) return null;
  return (
    <details class="unprinted" onToggle={() => setRound(numbers.at(-1) ?? 0)}>
      <summary>{t("pairings.howPaired")}</summary>
      <div class="row">
        <Select
          label={t("common.round")}
          quiet
          options={numbers.map((number) => [number, roundName(tournament, number)])}
          value={round}
          onChange={setRound}
        />
        <p>
          {answer && dotted(t("pairings.pairedBy", { name: answer.algorithm }), `${t("pairings.seed")} ${answer.seed}`)}
        </p>
      </div>
      <ErrorMessage error={error} />
    </details>
  );
}
