import { useState } from "preact/hooks";
import { closeAccount, type Me, request } from "../../api";
import { saveFile } from "../../browser";
import { Button, Card, Dialog, ErrorMessage, type Fields, Form, PasswordField, useAttempt } from "../../components";
import { t } from "../../i18n";
import { navigate } from "../../router";
import { KnownUsername } from "./KnownUsername";

export function PersonalData({ player }: { player: Me }) {
  const [closing, setClosing] = useState(false);
  const { attempt, busy, error } = useAttempt();
  async function download() {
    const file = new Blob([JSON.stringify(await request("GET", "me/export"), null, 2)], { type: "application/json" });
    saveFile(`fairtable-${player.id}.json`, file);
  }
  async function close({ password = "" }: Fields) {
    await closeAccount(password);
    navigate(`/p/${player.id}`);
  }
  return (
    <Card title={t("account.yourData")}>
      <p class="faint">{t("account.dataContents")}</p>
      <ErrorMessage error={error} />
      <div class="row">
        <Button label={t("account.downloadMyData")} aria-disabled={busy} onClick={() => attempt(download)} />
        <Button label={t("account.closeMyAccount")} tone="danger" onClick={() => setClosing(true)} />
      </div>
      {closing && (
        <Dialog title={t("account.closeMyAccount")} onClose={() => setClosing(false)}>
          <p>{t("account.closeRemoves")}</p>
          <p>{t("account.closeKeeps")}</p>
          <p>{t("account.closeFinishFirst")}</p>
          <Form
            submit={t("account.confirmClose")}
            onSubmit={close}
            onCancel={() => setClosing(false)}
            cancelLabel={t("account.keepAccount")}
          >
            {player.username && <KnownUsername username={player.username} />}
            {player.username && <PasswordField label={t("account.yourPassword")} />}
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
