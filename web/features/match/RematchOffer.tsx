import { type Frame, type Rematch, requestWithRetry, sitDown, useQuery } from "../../api";
import { Button, ErrorMessage, LinkButton, useAttempt } from "../../components";
import { t } from "../../i18n";
import { navigate } from "../../router";

/** Shown to the players of a finished friendly game. */
export function RematchOffer({ frame }: { frame: Frame }) {
  const { attempt, error } = useAttempt();
  const friendly = frame.you !== null && !frame.tournament && !frame.next;
  const offer = useQuery<Rematch>(friendly ? `matches/${frame.id}/rematch` : null, 2000).answer?.id;
  async function rematch() {
    const { id } = await requestWithRetry<Rematch>("POST", `matches/${frame.id}/rematch`);
    if (id) await sitDown(id);
    navigate(`/m/${id}`);
  }
  if (!friendly) return null;
  if (frame.removal) return <LinkButton label={t("common.toLobby")} tone="primary" href="/" />;
  return (
    <div class="stack">
      {offer && <p role="status">{t("match.rematchOffered")}</p>}
      <ErrorMessage error={error} />
      <div class="row">
        <Button
          label={t(offer ? "match.acceptRematch" : "match.rematch")}
          tone="primary"
          onClick={() => attempt(rematch)}
        />
      </div>
    </div>
  );
}
