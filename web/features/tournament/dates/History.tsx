import type { Arrangement } from "../../../api";
import { t } from "../../../i18n";
import { timeName } from "./times";
import { stepInWords } from "./words";

/** Who proposed and who came, step by step. */
export function History({ arrangement }: { arrangement: Arrangement }) {
  if (!arrangement.steps.length) return null;
  return (
    <details>
      <summary>{t("dates.history")}</summary>
      <ol class="tournament-log">
        {arrangement.steps.map((step) => (
          <li key={step.seq}>
            <bdi>{stepInWords(arrangement, step)}</bdi>
            <span class="faint">{timeName(step.at)}</span>
          </li>
        ))}
      </ol>
    </details>
  );
}
