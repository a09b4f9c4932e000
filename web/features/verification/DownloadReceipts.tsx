import { saveFile } from "../../browser";
import { Button } from "../../components";
import { t } from "../../i18n";
import { onlyInMemory } from "./receiptStore";
import { useReceipts } from "./useReceipts";

/** Draws nothing if this device has no receipt for the match. */
export function DownloadReceipts({ match }: { match: string }) {
  const receipts = useReceipts(match);

  function download() {
    const lines = receipts.map((receipt) => `${JSON.stringify(receipt)}\n`);
    saveFile(`${match}.receipts.jsonl`, new Blob(lines, { type: "application/jsonl" }));
  }

  return receipts.length ? (
    <>
      <Button
        label={t("verification.downloadMyReceipts", { count: receipts.length })}
        icon="download"
        onClick={download}
      />
      {onlyInMemory(match) && <p class="faint">{t("verification.receiptsNotSaved")}</p>}
    </>
  ) : null;
}
