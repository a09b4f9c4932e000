import { Icon } from "../../components/Icon";
import { phrasebook } from "../../i18n";
import { onlyInMemory } from "./receiptStore";
import { useReceipts } from "./useReceipts";

const words = phrasebook({
  download: [
    (count: number) => `Download my receipts (${count})`,
    (count: number) => `Скачать мои квитанции (${count})`,
  ],
  fleeting: [
    "This browser is not saving them. Download them before you close or reload the page.",
    "Этот браузер их не сохраняет. Скачайте их, прежде чем закрыть или обновить страницу.",
  ],
});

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
        {words.download(receipts.length)}
      </button>
      {onlyInMemory(match) && <p class="faint">{words.fleeting}</p>}
    </>
  ) : null;
}
