import { useState } from "preact/hooks";
import { requestWithRetry } from "../../api/request";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage, useAttempt } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { phrasebook } from "../../i18n";
import { checkReceipt } from "../verification/checkReceipt";

const words = phrasebook({
  resign: ["Resign", "Сдаться"],
  sure: ["Resign this game?", "Сдать партию?"],
  yes: ["Yes, resign", "Да, сдаюсь"],
  no: ["Play on", "Играть дальше"],
});

export function Resign({ match }: { match: string }) {
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();
  async function resign() {
    await checkReceipt(await requestWithRetry("POST", `matches/${match}/resign`), match, "resigned", { by: "player" });
    setAsking(false);
  }
  return (
    <>
      <button type="button" class="button" onClick={() => setAsking(true)}>
        <Icon name="flag" />
        {words.resign}
      </button>
      {asking && (
        <Dialog title={words.sure} onClose={() => setAsking(false)}>
          <ErrorMessage error={error} />
          <div class="row">
            <button type="button" class="button" onClick={() => setAsking(false)}>
              {words.no}
            </button>
            <button type="button" class="button danger" onClick={() => attempt(resign)}>
              {words.yes}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
