import { type Checkpoint as Answer, useQuery } from "../../api";
import { Card, DownloadLink, ErrorMessage } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";

export function Checkpoint() {
  const { answer, error } = useQuery<Answer>("log/checkpoint");
  return (
    <Card title={t("archive.publicLog")} tone="archive-log">
      <p>{t("archive.publicLogIntro")}</p>
      <ErrorMessage error={error} />
      {answer && (
        <dl>
          <dt>{t("archive.entries")}</dt>
          <dd>{answer.size}</dd>
          <dt>{t("archive.rootHash")}</dt>
          <dd>
            <code>{answer.root}</code>
          </dd>
          <dt>{t("archive.hostKey")}</dt>
          <dd>
            <code>{answer.key}</code>
          </dd>
          <dt>{t("archive.signed")}</dt>
          <dd>{dateOf(answer.at)}</dd>
        </dl>
      )}
      <p>
        <code>fairtable audit {location.origin} --checkpoint checkpoint.json</code>
      </p>
      <div class="row">
        <DownloadLink label={t("archive.downloadCheckpoint")} route="log/checkpoint" download="checkpoint.json" />
      </div>
    </Card>
  );
}
