import { useState } from "preact/hooks";
import { Problem, type Replay, request } from "../../api";
import { Alert, Button, FileButton, useAttempt } from "../../components";
import { t } from "../../i18n";
import { explain } from "../../i18n/refusals";
import { useTitle } from "../../router";
import { ReplayOrError } from "./ReplayPage";

const LARGEST = 2 * 1024 * 1024;

export function FileReplayPage() {
  const [shown, setShown] = useState<{ replay: Replay; source: File }>();
  const { attempt, error } = useAttempt();
  useTitle(t("replay.openRecord"));
  async function open(file: File) {
    if (file.size > LARGEST) throw new Problem({ code: "too_large", reason: "large_record" });
    setShown({ replay: await request<Replay>("POST", "replays", file), source: file });
  }
  const unreadable = error instanceof Problem && error.code === "bad_record" && !error.reason;
  return shown ? (
    <ReplayOrError {...shown}>
      <Button label={t("replay.openAnotherRecord")} onClick={() => setShown(undefined)} />
    </ReplayOrError>
  ) : (
    <div class="card stack narrow">
      <h1>{t("replay.openRecord")}</h1>
      <p>{t("replay.fileIntro")}</p>
      <FileButton label={t("replay.chooseFile")} onChoose={(file) => attempt(() => open(file))} />
      {error !== undefined && (
        <Alert>
          {explain(error)} {unreadable && <span lang="en">({error.message.replace(/^.*?: /, "")})</span>}
        </Alert>
      )}
    </div>
  );
}
