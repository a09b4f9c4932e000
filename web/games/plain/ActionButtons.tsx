import { useMemo, useState } from "preact/hooks";
import { Button } from "../../components";
import { t } from "../../i18n";
import { actionText, type Messages } from "./words";

/** More actions than this get a search. */
const FEW = 24;
const PAGE = 60;
const { compare } = new Intl.Collator("en", { numeric: true });

/** `act` is null while a press must do nothing. */
export function ActionButtons(props: {
  actions: string[];
  messages: Messages;
  act: ((action: string) => void) | null;
}) {
  const { actions, messages, act } = props;
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(PAGE);
  // The rules sort as text, which puts 10 before 2.
  const sorted = useMemo(() => [...actions].sort(compare), [actions]);
  const words = sought.toLowerCase().split(/\s+/);
  const matches = (action: string) => {
    const text = `${action} ${actionText(messages, action)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  // An action that is typed in full comes first, however many others contain it.
  const exact = sorted.filter((action) => action.toLowerCase() === sought.trim().toLowerCase());
  const found = sought ? [...exact, ...sorted.filter((action) => !exact.includes(action) && matches(action))] : sorted;
  return (
    <>
      {actions.length > FEW && (
        <div class="field search">
          <input
            type="search"
            maxLength={200}
            autocapitalize="off"
            aria-label={t("plain.findMove", { count: actions.length })}
            placeholder={t("plain.findMove", { count: actions.length })}
            value={sought}
            onInput={(typed) => setSought(typed.currentTarget.value)}
          />
        </div>
      )}
      <fieldset class="plain-actions" aria-label={t("plain.yourMoves")}>
        {found.slice(0, most).map((action) => (
          <Button
            key={action}
            label={actionText(messages, action)}
            data-action={action}
            aria-disabled={!act}
            onClick={() => act?.(action)}
          />
        ))}
        {found.length > most && (
          <Button
            label={t("common.showMore", { count: found.length - most })}
            tone="quiet"
            onClick={() => setMost(most + 4 * PAGE)}
          />
        )}
        {!found.length && <p class="faint">{t("plain.noSuchMove")}</p>}
      </fieldset>
    </>
  );
}
