import { useEffect, useRef, useState } from "preact/hooks";
import { type RecoveryCodes as Made, type OwnEmail, type RecoveryCodeCount, request, useQuery } from "../../api";
import { saveFile } from "../../browser";
import { Button, Card, copyFrom, Dialog, ErrorMessage, type Fields, Form, PasswordField } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { ownEmail } from "../email/ownEmail";
import { KnownUsername } from "./KnownUsername";

/** With `onlyIfNeeded`, it shows only to one who has no other way back in. */
export function RecoveryCodes({ username, onlyIfNeeded }: { username: string; onlyIfNeeded?: boolean }) {
  const { answer: count, error, refresh } = useQuery<RecoveryCodeCount>("me/recovery-codes");
  const fetched = useQuery<OwnEmail>(count?.left === 0 ? "me/email" : null).answer;
  // On the account page the address can be confirmed or removed while this is shown.
  const mail = ownEmail.use() ?? fetched;
  const [stage, setStage] = useState<"making" | "closed">();
  const needed = count?.left === 0 && mail && !(mail.offered && mail.address && !mail.refused);
  if (onlyIfNeeded && !needed && !stage) return null;
  return (
    <Card title={t("recovery.codes")}>
      {needed && <p class="hint">{t(mail.offered ? "recovery.noAddress" : "recovery.noMail")}</p>}
      <p class="faint">{t("recovery.codesNote")}</p>
      <ErrorMessage error={error} />
      {count?.made_at && <p>{t("recovery.left", { count: count.left, date: dateOf(count.made_at, false) })}</p>}
      <div class="row">
        <Button
          label={t(count?.left ? "recovery.makeNew" : "recovery.make")}
          tone={needed ? "primary" : ""}
          onClick={() => setStage("making")}
        />
      </div>
      {stage === "making" && (
        <NewCodes
          username={username}
          replacing={Boolean(count?.left)}
          onMade={refresh}
          onClose={() => setStage("closed")}
        />
      )}
    </Card>
  );
}

function NewCodes(props: { username: string; replacing: boolean; onMade(): void; onClose(): void }) {
  const [codes, setCodes] = useState<string[]>();
  async function make({ password = "" }: Fields) {
    setCodes((await request<Made>("POST", "me/recovery-codes", { password })).codes);
    props.onMade();
  }
  return (
    <Dialog title={t("recovery.codes")} onClose={props.onClose}>
      {codes ? (
        <CodesToKeep username={props.username} codes={codes} onClose={props.onClose} />
      ) : (
        <Form submit={t("recovery.showCodes")} onSubmit={make} onCancel={props.onClose}>
          {props.replacing && <p>{t("recovery.replaces")}</p>}
          <KnownUsername username={props.username} />
          <PasswordField label={t("account.yourPassword")} />
        </Form>
      )}
    </Dialog>
  );
}

function CodesToKeep({ username, codes, onClose }: { username: string; codes: string[]; onClose(): void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => field.current?.focus(), []);
  function download() {
    const heading = t("recovery.fileHeading", { username, page: `${location.origin}/account/forgot` });
    const text = [heading, "", ...codes, ""].join("\n");
    saveFile(`fairtable-recovery-codes-${username}.txt`, new Blob([text], { type: "text/plain" }));
  }
  return (
    <>
      <p class="hint" role="alert">
        {t("recovery.shownOnce")}
      </p>
      <textarea
        ref={field}
        class="recovery-codes"
        aria-label={t("recovery.yourCodes")}
        readOnly
        rows={codes.length}
        value={codes.join("\n")}
      />
      <div class="row">
        <Button
          label={t(copied ? "common.copied" : "common.copy")}
          aria-live="polite"
          onClick={() => copyFrom(field.current).then(() => setCopied(true))}
        />
        <Button label={t("recovery.download")} onClick={download} />
        <Button label={t("recovery.saved")} tone="primary" onClick={onClose} />
      </div>
    </>
  );
}
