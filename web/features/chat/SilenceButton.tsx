import { useState } from "preact/hooks";
import { type Player, request } from "../../api";
import { Button, FormDialog, RadioGroup } from "../../components";
import { t } from "../../i18n";

const SECONDS = { minutes: 600, hour: 3600, day: 86_400, week: 604_800 };
type Span = keyof typeof SECONDS;

export function SilenceButton({ scope, player, onDone }: { scope: string; player: Player; onDone(): void }) {
  const [asking, setAsking] = useState(false);
  const [span, setSpan] = useState<Span>("hour");
  async function silence() {
    await request("PUT", `moderation/${scope}/silences/${player.id}`, { seconds: SECONDS[span] });
    setAsking(false);
    onDone();
  }
  return (
    <>
      <Button label={t("chat.silence")} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title={t("chat.silenceWhom", { name: player.name })}
          submit={t("chat.silence")}
          onSubmit={silence}
          onClose={() => setAsking(false)}
        >
          <p>{t(scope === "site" ? "chat.silenceOnSite" : "chat.silenceInTournament")}</p>
          <RadioGroup
            label={t("chat.silenceFor")}
            options={(Object.keys(SECONDS) as Span[]).map((each) => [each, t(`chat.span.${each}`)])}
            value={span}
            onChange={setSpan}
          />
        </FormDialog>
      )}
    </>
  );
}
