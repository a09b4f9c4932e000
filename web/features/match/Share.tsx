import { useState } from "preact/hooks";
import { Button, CopyLink, CopyText, Dialog } from "../../components";
import { t } from "../../i18n";

export function Share({ match }: { match: string }) {
  const [open, setOpen] = useState(false);
  const snippet = `<iframe src="${location.origin}/embed/${match}" title="fairtable" width="420" height="600" style="border:0;max-width:100%" loading="lazy"></iframe>`;
  return (
    <>
      <Button label={t("match.share")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("match.share")} onClose={() => setOpen(false)}>
          <CopyLink label={t("match.linkToThisGame")} to={`/m/${match}`} />
          <CopyText label={t("match.embedCode")} text={snippet} />
          <p class="faint">{t("match.embedNote")}</p>
          <Button label={t("tournament.close")} tone="primary" onClick={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
