// Finding a table or a tournament, and closing it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Frame, type ListedTournament, request, type Table, type Tournament, useQuery } from "../../api";
import {
  ActionButton,
  Button,
  Card,
  ErrorMessage,
  Field,
  type Fields,
  FormDialog,
  LoadingOrError,
  nameOf,
  ReasonField,
  requiredReason,
} from "../../components";
import { dotted, t } from "../../i18n";
import { settingsSummary, titleOf } from "../../i18n/format";
import { usePagedTables } from "../lobby/TableList";
import { tournamentSummary } from "../tournament/format";
import { usePagedTournaments } from "../tournament/TournamentList";
import { isClosed } from "../tournament/tournament";
import { useAfterTyping } from "./lists";

const KINDS = {
  table: { page: "/m/", link: /\/(?:m|embed)\/([\w-]+)/, route: "admin/matches" },
  tournament: { page: "/t/", link: /\/(?:t|hall)\/([\w-]+)/, route: "admin/tournaments" },
};
const MOST_TABLES_IN_A_PAGE = 200;

interface Row {
  id: string;
  title: string;
  about: string;
  /** Why it cannot be closed, if so. */
  obstacle?: ComponentChildren;
}

function useSearch(kind: keyof typeof KINDS) {
  const [typed, setTyped] = useState("");
  const words = useAfterTyping(typed.trim());
  return { kind, typed, setTyped, words, linked: KINDS[kind].link.exec(words)?.[1] };
}

function tableRow(table: Table, creator?: { id: string; name: string } | null): Row {
  const seated = table.players.filter((player) => player !== null);
  const ended = table.status === "over" || table.status === "abandoned";
  return {
    id: table.id,
    title: (seated.length || !creator ? seated : [creator]).map(nameOf).join(" – ") || t("admin.table.empty"),
    about: dotted(
      !ended && t(table.status === "seating" ? "admin.table.seating" : "admin.table.playing"),
      titleOf(table.game),
      settingsSummary(table),
    ),
    obstacle: ended
      ? t("admin.table.ended")
      : table.tournament && <a href={`/t/${table.tournament}`}>{t("admin.table.ofTournament")}</a>,
  };
}

export function TablesTab() {
  const search = useSearch("table");
  const { linked, words } = search;
  const one = useQuery<Frame>(linked ? `matches/${linked}` : null);
  // The server cannot search tables by name, so a search reads as many at a time as it may.
  const list = usePagedTables(linked ? null : `matches?limit=${words ? MOST_TABLES_IN_A_PAGE : 20}`);
  const listed = list.tables
    ?.map((table) => tableRow(table, table.creator))
    .filter(({ title }) => title.toLowerCase().includes(words.toLowerCase()));
  return (
    <Closable search={search} rows={one.answer ? [tableRow(one.answer)] : listed} error={one.error ?? list.error}>
      {!linked && (list.back || list.forward) && (
        <div class="row">
          <Button label={t("lobby.previousTables")} aria-disabled={!list.back} onClick={list.back} />
          <Button label={t("lobby.moreTables")} aria-disabled={!list.forward} onClick={list.forward} />
        </div>
      )}
    </Closable>
  );
}

const tournamentRow = (tournament: ListedTournament): Row => ({
  id: tournament.id,
  title: tournament.name,
  about: dotted(t(`tournament.status.${tournament.status}`), tournamentSummary(tournament)),
  obstacle: isClosed(tournament) && t("admin.tournament.ended"),
});

export function TournamentsTab() {
  const search = useSearch("tournament");
  const { linked, words } = search;
  const one = useQuery<Tournament>(linked ? `tournaments/${linked}` : null);
  const name = words && `&name=${encodeURIComponent(words)}`;
  const list = usePagedTournaments(linked ? null : `tournaments?limit=20${name}`);
  const rows = (one.answer ? [one.answer] : list.tournaments)?.map(tournamentRow);
  return (
    <Closable search={search} rows={rows} error={one.error ?? list.error}>
      {list.more && (
        <div class="row">
          <ActionButton label={t("tournament.showMore")} run={list.more} />
        </div>
      )}
    </Closable>
  );
}

function Closable(props: {
  search: ReturnType<typeof useSearch>;
  rows: Row[] | undefined;
  error: unknown;
  children: ComponentChildren;
}) {
  const { rows, error } = props;
  const { kind, typed, setTyped } = props.search;
  // Kept here, since the lists change under an open dialog.
  const [asking, setAsking] = useState<Row>();
  const [closed, setClosed] = useState<Row[]>([]);
  async function close(row: Row, fields: Fields) {
    await request("POST", `${KINDS[kind].route}/${row.id}/close`, { why: requiredReason(fields) });
    setClosed([row, ...closed]);
    setAsking(undefined);
  }
  return (
    <Card title={t(`admin.tab.${kind}s`)}>
      <search>
        <Field
          label={t(`admin.search.${kind}`)}
          note={t("admin.unlistedByLink")}
          type="search"
          autocapitalize="none"
          maxLength={200}
          value={typed}
          onInput={(input) => setTyped(input.currentTarget.value)}
        />
      </search>
      <p role="status">{closed[0] && t("admin.closedOne", { title: closed[0].title })}</p>
      {rows ? <ErrorMessage error={error} /> : <LoadingOrError error={error} />}
      {rows?.length === 0 && <p class="faint">{t(`admin.none.${kind}`)}</p>}
      <ul class="admin-list">
        {rows?.map((row) => {
          const justClosed = closed.some(({ id }) => id === row.id);
          const obstacle = justClosed ? t("admin.closed") : row.obstacle;
          return (
            <li key={row.id} class="row">
              <div>
                <a href={KINDS[kind].page + row.id}>
                  <bdi>{row.title}</bdi>
                </a>
                {!justClosed && <p class="faint">{row.about}</p>}
              </div>
              {obstacle ? (
                <span class="faint">{obstacle}</span>
              ) : (
                <Button
                  label={t("admin.close")}
                  aria-label={`${t("admin.close")}: ${row.title}`}
                  tone="danger"
                  onClick={() => setAsking(row)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {props.children}
      {asking && (
        <FormDialog
          title={`${t(`admin.closeOne.${kind}`)}?`}
          submit={t(`admin.closeOne.${kind}`)}
          cancelLabel={t("common.goBack")}
          onClose={() => setAsking(undefined)}
          onSubmit={(fields) => close(asking, fields)}
        >
          <b>
            <bdi>{asking.title}</bdi>
          </b>
          <p>{t(`admin.closeWarning.${kind}`)}</p>
          <ReasonField />
        </FormDialog>
      )}
    </Card>
  );
}
