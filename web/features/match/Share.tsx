import { useState } from "preact/hooks";
import { CopyLink, CopyText } from "../../components/CopyLink";
import { Dialog } from "../../components/Dialog";
import { t } from "../../i18n";

export function Share({ match }: { match: string }) {
  const [open, setOpen] = useState(false);
  const snippet = `<iframe src="${location.origin}/embed/${match}" title="fairtable" width="420" height="600" style="border:0;max-width:100%" loading="lazy"></iframe>`;
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {t("match.share")}
      </button>
      {open && (
        <Dialog title={t("match.share")} onClose={() => setOpen(false)}>
          <CopyLink label={t("match.linkToThisGame")} to={`/m/${match}`} />
          <CopyText label={t("match.embedCode")} text={snippet} />
          <p class="faint">{t("match.embedNote")}</p>
          <button type="button" class="button primary" onClick={() => setOpen(false)}>
            {t("tournament.close")}
          </button>
        </Dialog>
      )}
    </>
  );
}
