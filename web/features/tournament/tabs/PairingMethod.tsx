import { useState } from "preact/hooks";
import { type Round, type Tournament, useQuery } from "../../../api";
import { ErrorMessage, Select } from "../../../components";
import { dotted, t } from "../../../i18n";
import { roundName } from "../labels";
import { traits } from "../tournament";

/** The algorithm and the seed of a round, from which a verifier pairs it again. */
export function PairingMethod({ tournament }: { tournament: Tournament }) {
  const [round, setRound] = useState(0);
  const { answer, error } = useQuery<Round>(round ? `tournaments/${tournament.id}/rounds/${round}` : null);
  if (!tournament.round || !traits(tournament).in_rounds) return null;
  const numbers = Array.from({ length: tournament.round }, (_, index) => index + 1);
  return (
    <details class="unprinted" onToggle={() => setRound(tournament.round)}>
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
