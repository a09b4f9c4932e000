import { useState } from "preact/hooks";
import { request } from "../../api/request";
import { me } from "../../api/session";
import type { Me } from "../../api/shapes";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage, Field, type Fields, Form, useAttempt } from "../../components/forms";
import { t } from "../../i18n";
import { navigate } from "../../router";

export function PersonalData({ player }: { player: Me }) {
  const [closing, setClosing] = useState(false);
  const { attempt, busy, error } = useAttempt();
  async function download() {
    const file = new Blob([JSON.stringify(await request("GET", "me/export"), null, 2)], { type: "application/json" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `fairtable-${player.id}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  async function close({ password = "" }: Fields) {
    await request("POST", "me/close", { password });
    me.set(null);
    navigate(`/p/${player.id}`);
  }
  const keep = (
    <button type="button" class="button" onClick={() => setClosing(false)}>
      {t("account.keepAccount")}
    </button>
  );
  return (
    <section class="card stack" aria-label={t("account.yourData")}>
      <h2>{t("account.yourData")}</h2>
      <p class="faint">{t("account.dataContents")}</p>
      <ErrorMessage error={error} />
      <div class="row">
        <button type="button" class="button" aria-disabled={busy} onClick={() => attempt(download)}>
          {t("account.downloadMyData")}
        </button>
        <button type="button" class="button danger" onClick={() => setClosing(true)}>
          {t("account.closeMyAccount")}
        </button>
      </div>
      {closing && (
        <Dialog title={t("account.closeMyAccount")} onClose={() => setClosing(false)}>
          <p>{t("account.closeRemoves")}</p>
          <p>{t("account.closeKeeps")}</p>
          <p>{t("account.closeFinishFirst")}</p>
          <Form submit={t("account.confirmClose")} onSubmit={close} beside={keep}>
            {player.username && (
              <Field
                label={t("account.yourPassword")}
                name="password"
                type="password"
                autocomplete="current-password"
              />
            )}
          </Form>
        </Dialog>
      )}
    </section>
  );
}
