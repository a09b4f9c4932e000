import { useLayoutEffect, useRef } from "preact/hooks";
import { type ListedTable, type ListedTables, me, requestWithRetry, useQuery } from "../../api";
import { ActionButton, Card, LinkButton, LoadingOrError } from "../../components";
import { listed, t } from "../../i18n";
import { dateOf, settingsSummary, titleOf } from "../../i18n/format";
import { useTitle } from "../../router";

/** Where a player closes tables, declines invitations and resigns games, many in a row. */
export function OwnTablesPage() {
  const player = me.use();
  const { answer, error, refresh } = useQuery<ListedTables>(player ? "me/matches" : null, 10_000);
  const tables = player ? answer?.matches.filter((table) => !table.tournament) : [];
  useTitle(t("lobby.yourGames"));

  // The button that had the focus goes with its table, so the next table takes it.
  const page = useRef<HTMLDivElement>(null);
  const freedAt = useRef(-1);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) page.current?.querySelectorAll("a")[freedAt.current]?.focus();
    freedAt.current = -1;
  }, [tables?.length]);
  function freed(index: number) {
    freedAt.current = index;
    refresh();
  }

  return (
    <div class="stack reading" ref={page}>
      <h1>{t("lobby.yourGames")}</h1>
      {!tables && <LoadingOrError error={error} />}
      {tables?.length === 0 && <p class="faint">{t("lobby.noOwnGames")}</p>}
      {tables?.map((table, index) => (
        <OwnTable key={table.id} table={table} reader={player?.id} onFreed={() => freed(index)} />
      ))}
      <p>
        <a href="/">{t("common.toLobby")}</a>
      </p>
    </div>
  );
}

function OwnTable({ table, reader, onFreed }: { table: ListedTable; reader: string | undefined; onFreed(): void }) {
  const names = table.players.flatMap((player) => (player ? [player.name] : []));
  const created = table.creator?.id === reader;
  const seated = table.players.some((player) => player?.id === reader);
  const invited = !created && !seated && table.creator;
  const free = (route: string) => () => requestWithRetry("POST", `matches/${table.id}/${route}`).then(onFreed);
  return (
    <Card title={titleOf(table.game)}>
      {invited && <p>{t("calls.invited", { name: invited.name })}</p>}
      <p class="faint">
        {names.length > 0 && <bdi>{listed(names)} · </bdi>}
        {settingsSummary(table)} · {dateOf(table.created_at)}
      </p>
      <div class="row">
        <LinkButton label={t("disputes.toTable")} href={`/m/${table.id}`} />
        {table.status !== "seating" && (
          <ActionButton label={t("match.resign")} warning={t("lobby.resigningLoses")} run={free("resign")} />
        )}
        {table.status === "seating" && table.creator && (
          <ActionButton
            label={t(created ? "match.closeTable" : seated ? "match.leaveTable" : "rematch.decline")}
            run={free("abandon")}
          />
        )}
      </div>
    </Card>
  );
}
