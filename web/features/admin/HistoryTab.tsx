import type { AdminEvent, AdminEvents } from "../../api";
import { Card } from "../../components";
import { dotted, t, tIfKnown } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { Pages } from "./lists";
import { playerAddress } from "./PlayersTab";

export function HistoryTab() {
  return (
    <Card title={t("admin.tab.history")}>
      <ul class="admin-list">
        <Pages<AdminEvents>
          route={(before) => `admin/events?before=${before}`}
          rows={({ events }) => events.map((event, place) => <Entry key={place} event={event} />)}
          empty={t("admin.history.none")}
        />
      </ul>
    </Card>
  );
}

/** What it was done to, as an address and a name. */
function targetOf({ player, details }: AdminEvent): [string, string] | undefined {
  if (player) return [playerAddress(player.id), player.name];
  if (details.tournament) return [`/t/${details.tournament}`, details.name ?? t("common.tournament")];
  return details.match ? [`/m/${details.match}`, t("admin.history.table")] : undefined;
}

function detailsOf({ kind, details }: AdminEvent): string {
  if (kind === "site_changed")
    return dotted(
      ...Object.entries(details).map(
        ([setting, value]) => tIfKnown(`admin.changed.${setting}.${value}`) ?? tIfKnown(`admin.changed.${setting}`),
      ),
    );
  const names = kind === "renamed" ? [details.name, details.username && `@${details.username}`] : [];
  return dotted(tIfKnown(`profile.role.${details.role}`), ...names, details.label, details.why);
}

function Entry({ event }: { event: AdminEvent }) {
  const target = targetOf(event);
  return (
    <li>
      <p>
        <b>{tIfKnown(`moderation.history.${event.kind}`) ?? tIfKnown(`admin.event.${event.kind}`)}</b>{" "}
        {target && (
          <a href={target[0]}>
            <bdi>{target[1]}</bdi>
          </a>
        )}
      </p>
      <p dir="auto">{detailsOf(event)}</p>
      <p class="faint">
        {dateOf(event.at)} · <bdi>{event.by?.name ?? t("moderation.host")}</bdi>
      </p>
    </li>
  );
}
