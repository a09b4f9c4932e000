import { Icon } from "../../components/Icon";
import { t } from "../../i18n";
import { onlyInMemory } from "./receiptStore";
import { useReceipts } from "./useReceipts";

/** Draws nothing if this device has no receipt for the match. */
export function DownloadReceipts({ match }: { match: string }) {
  const receipts = useReceipts(match);

  function download() {
    const lines = receipts.map((receipt) => `${JSON.stringify(receipt)}\n`);
    const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
    Object.assign(document.createElement("a"), { href, download: `${match}.receipts.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  return receipts.length ? (
    <>
      <button type="button" class="button" onClick={download}>
        <Icon name="download" />
        {t("verification.downloadMyReceipts", { count: receipts.length })}
      </button>
      {onlyInMemory(match) && <p class="faint">{t("verification.receiptsNotSaved")}</p>}
    </>
  ) : null;
}
