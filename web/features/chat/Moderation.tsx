import { useEffect } from "preact/hooks";
import { type ChatModeration, type ChatReport, type Query, request, useQuery, watchLive } from "../../api";
import { ActionButton, Card, Checkbox, ErrorMessage, useAttempt } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { Said } from "./Said";
import { SilenceButton } from "./SilenceButton";

/** `scope` is a tournament's id or `site`. */
export function useModeration(scope: string | null): Query<ChatModeration> {
  const query = useQuery<ChatModeration>(scope && `moderation/${scope}`);
  useEffect(() => {
    if (!scope) return;
    return watchLive({
      chat: scope,
      hear: (news) => (news?.type === "chat_reports" || news?.type === "chat_changed") && query.refresh(),
    });
  }, [scope]);
  return query;
}

export function Moderation(props: { scope: string; moderation: ChatModeration; refresh(): void }) {
  const { scope, refresh } = props;
  const { switches, reports, waiting, silences } = props.moderation;
  const { attempt, error } = useAttempt();
  const change = (wanted: object) =>
    attempt(() => request("PATCH", `moderation/${scope}/switches`, wanted).finally(refresh));
  return (
    <>
      {switches && (
        <Card title={t("chat.switches")}>
          <Checkbox label={t("chat.switchRoom")} checked={switches.room} onChange={(room) => change({ room })} />
          <Checkbox
            label={t("chat.switchTables")}
            checked={switches.tables}
            onChange={(tables) => change({ tables })}
          />
          <ErrorMessage error={error} />
          <p class="faint">{t("chat.switchesNote")}</p>
        </Card>
      )}
      <Card title={t("chat.reports")}>
        {!waiting && <p class="faint">{t("chat.noReports")}</p>}
        <ul class="stack">
          {reports.map((report) => (
            <Report key={`${report.room} ${report.message}`} scope={scope} report={report} refresh={refresh} />
          ))}
        </ul>
        {waiting > reports.length && <p class="faint">{t("chat.moreReports", { count: waiting - reports.length })}</p>}
      </Card>
      {silences.length > 0 && (
        <Card title={t("chat.silences")}>
          <ul class="stack">
            {silences.map(({ player, until }) => (
              <li key={player.id} class="row spread">
                <span>
                  <bdi>{player.name}</bdi> <span class="faint">{t("chat.until", { time: dateOf(until) })}</span>
                </span>
                <ActionButton
                  label={t("chat.endSilence")}
                  run={() => request("DELETE", `moderation/${scope}/silences/${player.id}`).then(refresh)}
                />
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

function Report({ scope, report, refresh }: { scope: string; report: ChatReport; refresh(): void }) {
  const route = `chats/${report.room}/messages/${report.message}`;
  return (
    <li class="chat-report">
      <Said message={report} />
      <p class="faint">
        {t(`chat.where.${report.kind}`)} · {t("chat.reporters", { count: report.reporters })} ·{" "}
        <a href={`/p/${report.author.id}`}>{t("chat.authorsProfile")}</a>
      </p>
      <div class="row">
        {report.text !== null && (
          <ActionButton
            label={t("chat.delete")}
            tone="danger"
            warning={t("chat.deleteWarning")}
            run={() => request("DELETE", route).then(refresh)}
          />
        )}
        <SilenceButton scope={scope} player={report.author} onDone={refresh} />
        <ActionButton label={t("chat.dismiss")} run={() => request("DELETE", `${route}/report`).then(refresh)} />
      </div>
    </li>
  );
}

/** For the site's admins and arbiters. */
export function SiteModeration() {
  const { answer, refresh } = useModeration("site");
  return answer ? <Moderation scope="site" moderation={answer} refresh={refresh} /> : null;
}
