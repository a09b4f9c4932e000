import "./admin.css";
import { useEffect } from "preact/hooks";
import { checkSession, me, Problem, type ServiceStates, site, useQuery } from "../../api";
import { Badge, LoadingOrError, PageStatus } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { Moderation, useModeration } from "../chat/Moderation";
import { WaitingCases } from "../disputes/CaseList";
import { useQueue } from "../disputes/queue";
import { TablesTab, TournamentsTab } from "./Closing";
import { HistoryTab } from "./HistoryTab";
import { PlayersTab } from "./PlayersTab";
import { inTrouble, ServicesTab } from "./ServicesTab";
import { SettingsTab } from "./SettingsTab";

const TABS = ["players", "reports", "tables", "tournaments", "services", "settings", "history"] as const;
type Tab = (typeof TABS)[number];

export function AdminPage({ tab }: { tab: string }) {
  const reader = me.use();
  const chosen = TABS.find((name) => name === (tab || "players"));
  // The role may have been given or taken since this tab was opened.
  useEffect(() => void checkSession(), [tab]);
  if (!chosen) return <PageStatus error={new Problem({ code: "not_found" })} />;
  if (!reader?.username) return <PageStatus error={new Problem({ code: "no_token" })} />;
  return reader.roles.includes("admin") ? <AdminTabs tab={chosen} /> : <NotAnAdmin username={reader.username} />;
}

function NotAnAdmin({ username }: { username: string }) {
  useTitle(t("admin.onlyAdmins"));
  return (
    <div class="card stack narrow">
      <h1>{t("admin.onlyAdmins")}</h1>
      <p>{t("admin.notAnAdmin", { username })}</p>
      <a href="/account?then=/admin">{t("admin.otherAccount")}</a>
      <a href="/">{t("common.toLobby")}</a>
    </div>
  );
}

function AdminTabs({ tab }: { tab: Tab }) {
  const { name } = site.use();
  const queue = useQueue();
  const chat = useModeration("site");
  const services = useQuery<ServiceStates>("admin/services", tab === "services" ? 5000 : 60_000);
  const waiting: Partial<Record<Tab, number>> = {
    reports: queue.cases.length + (chat.answer?.waiting ?? 0),
    services: services.answer?.services.filter(inTrouble).length ?? 0,
  };
  useTitle(t(`admin.tab.${tab}`), t("site.admin"));
  return (
    <div class="stack reading admin">
      <h1>{t("site.admin")}</h1>
      {!name && tab !== "settings" && (
        <p class="hint">
          {t("admin.unnamed")} <a href="/admin/settings">{t("admin.setUp")}</a>
        </p>
      )}
      <nav class="sections" aria-label={t("site.admin")}>
        {TABS.map((one) => (
          <a key={one} href={`/admin/${one}`} aria-current={one === tab && "page"}>
            {t(`admin.tab.${one}`)} {Boolean(waiting[one]) && <Badge status="stopped" label={`${waiting[one]}`} />}
          </a>
        ))}
      </nav>
      {tab === "players" && <PlayersTab />}
      {tab === "reports" && <WaitingCases queue={queue} />}
      {tab === "reports" &&
        (chat.answer ? (
          <Moderation scope="site" moderation={chat.answer} refresh={chat.refresh} />
        ) : (
          <LoadingOrError error={chat.error} />
        ))}
      {tab === "tables" && <TablesTab />}
      {tab === "tournaments" && <TournamentsTab />}
      {tab === "services" && <ServicesTab {...services} />}
      {tab === "settings" && <SettingsTab />}
      {tab === "history" && <HistoryTab />}
    </div>
  );
}
