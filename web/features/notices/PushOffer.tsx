import { useState } from "preact/hooks";
import { Button, ErrorMessage, useAttempt } from "../../components";
import { t } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { PushObstacle } from "./PushObstacle";
import { obstacle, remembered, turnOn } from "./push";

/** For a moment at which pushes become useful. Once it is answered either way, it is not shown again. */
export function PushOffer({ of }: { of: "table" | "turn" }) {
  const [state, setState] = useState<"open" | "accepted" | "closed">(getPreference("pushOffer") ? "closed" : "open");
  const { attempt, busy, error } = useAttempt();
  const [on, why] = [remembered.use(), obstacle()];
  function answer(next: typeof state) {
    setPreference("pushOffer", "answered");
    setState(next);
  }
  if (state === "accepted")
    return (
      <p class="faint unprinted" role="status">
        {t("push.isOn")} <a href="/account#notices">{t("push.choose")}</a>
      </p>
    );
  // Somebody who has blocked them, or cannot have them whatever they do, is not pestered.
  if (state === "closed" || (on && !busy) || why === "unsupported" || (why === "blocked" && !error)) return null;
  return (
    <div class="push-offer stack unprinted">
      {why ? <PushObstacle why={why} /> : <p>{t(`push.offer.${of}`)}</p>}
      {!why && <ErrorMessage error={error} />}
      <div class="row">
        {!why && (
          <Button
            label={t("push.turnOn")}
            aria-disabled={busy}
            onClick={() => attempt(() => turnOn().then(() => answer("accepted")))}
          />
        )}
        <Button label={t(why ? "push.hide" : "push.noThanks")} tone="quiet" onClick={() => answer("closed")} />
      </div>
    </div>
  );
}
