import { useEffect, useRef, useState } from "preact/hooks";
import { fetchFile, whenThereIsRoom } from "../../api";
import { saveFile } from "../../browser";
import { Button, Dialog, ErrorMessage, useAttempt } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { addPublicKeys, publicKeysOf } from "./deviceKey";
import { hostKeys } from "./hostKeys";
import { contentsOf, proofFile } from "./proofFile";
import { onlyInMemory } from "./receiptStore";
import { useReceipts } from "./useReceipts";

type Props = { player: string } & ({ match: string; tournament?: never } | { match?: never; tournament: string });

interface Question {
  /** When the key first signed. */
  at: number;
  /** Null calls the download off. */
  answer(own: boolean | null): void;
}

/** Saves one file with all that a player needs to check a finished match or tournament without the host. */
export function KeepProof({ player, match, tournament }: Props) {
  const id = match ?? tournament;
  const { attempt, busy, error } = useAttempt();
  const [question, setQuestion] = useState<Question>();
  const [saved, setSaved] = useState(false);
  const receipts = useReceipts(id);
  const shown = useRef(true);
  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );

  async function keep() {
    const route = match ? `matches/${match}/record` : `tournaments/${tournament}/bundle`;
    const fetching = whenThereIsRoom(
      () => fetchFile(route),
      () => shown.current,
    );
    const [{ content }, host] = await Promise.all([fetching, hostKeys()]);
    const contents = await contentsOf(content, player);
    // The verifier reports every key that the file does not call the player's, so their other devices are asked about.
    for (const [key, at] of contents.signers) {
      if (publicKeysOf(player).includes(key)) continue;
      const own = await new Promise<boolean | null>((answer) => setQuestion({ at, answer }));
      setQuestion(undefined);
      if (own === null) return;
      if (own) addPublicKeys(player, [key]);
    }
    saveFile(`${id}.proof.jsonl`, proofFile(content, contents, player, host));
    setSaved(true);
  }

  return (
    <>
      <Button label={t("proof.keep")} icon="download" aria-disabled={busy} onClick={() => attempt(keep)} />
      {busy && !question && (
        <p class="faint download-note" role="status">
          {t("download.preparing")}
        </p>
      )}
      {saved && !busy && (
        <p class="faint download-note" role="status">
          {t("proof.saved")} <a href="/replay">{t("verdict.openFile")}</a>
        </p>
      )}
      <ErrorMessage error={error} />
      {receipts.length > 0 && onlyInMemory(id) && <p class="faint">{t("proof.notSaved")}</p>}
      {question && (
        <Dialog title={t("proof.otherDevice")} onClose={() => question.answer(null)}>
          <p>{t("proof.otherDeviceNote", { when: dateOf(question.at) })}</p>
          <div class="row">
            <Button label={t("inMyName.thatWasMe")} onClick={() => question.answer(true)} />
            <Button label={t("inMyName.notMe")} onClick={() => question.answer(false)} />
            <Button label={t("common.cancel")} tone="quiet" onClick={() => question.answer(null)} />
          </div>
        </Dialog>
      )}
    </>
  );
}
