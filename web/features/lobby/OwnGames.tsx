import { useState } from "preact/hooks";
import { type Call, isSlow, type ListedTable, me, movesDue, myCalls } from "../../api";
import { Button, Card } from "../../components";
import { dotted, t } from "../../i18n";
import { KeepYourGames } from "../account/KeepYourGames";
import { useTimeLeft } from "../tournament/Countdown";
import { MatchRow, TableList, usePagedTables } from "./TableList";

const AT_FIRST = 6;

function actionAt(table: ListedTable, reader: string | undefined): string {
  if (table.status !== "seating") {
    if (!table.deadlines?.some(Boolean)) return t("lobby.goBack");
    const own = table.deadlines[table.players.findIndex((player) => player?.id === reader)];
    return t(own ? "lobby.yourMove" : "lobby.theirMove");
  }
  const waiting = [table.creator, ...table.players].some((player) => player?.id === reader);
  return t(waiting ? "lobby.waiting" : "match.sitDown");
}

/** The games that wait for the reader, and then their others. */
export function OwnGames() {
  const player = me.use();
  const mine = usePagedTables(player ? "me/matches" : null);
  const due = movesDue(myCalls.use().calls);
  const others = (mine.tables ?? []).filter((table) => !due.some((call) => call.match === table.id));
  const slow = (table: ListedTable) => isSlow(table.clock);
  const [shownDue, moreDue] = useShortened(due);
  const [shown, more] = useShortened([...others.filter((table) => !slow(table)), ...others.filter(slow)]);
  const hasOthers = others.length > 0 || Boolean(mine.back || mine.forward);
  const footer = (
    <>
      {mine.tables?.some(slow) && <KeepYourGames />}
      {mine.tables?.some((table) => !table.tournament) && (
        <p>
          <a href="/games">{t("lobby.manageGames")}</a>
        </p>
      )}
    </>
  );
  return (
    <>
      {due.length > 0 && (
        <Card title={t("lobby.yourMove")}>
          <ul class="listing">
            {shownDue.map((call) => (
              <DueRow key={call.match} call={call} />
            ))}
          </ul>
          {moreDue}
          {!hasOthers && footer}
        </Card>
      )}
      {hasOthers && (
        <TableList
          title={t(due.length ? "lobby.yourOtherGames" : "lobby.yourGames")}
          {...mine}
          tables={shown}
          empty=""
          action={(table) => actionAt(table, player?.id)}
        >
          {more}
          {footer}
        </TableList>
      )}
    </>
  );
}

/** A hundred games must not push the rest of the lobby out of sight. */
function useShortened<Row>(rows: Row[]) {
  const [whole, setWhole] = useState(false);
  const button = rows.length > AT_FIRST && (
    <Button
      label={whole ? t("lobby.showFewer") : t("lobby.showAll", { count: rows.length })}
      tone="quiet"
      aria-expanded={whole}
      onClick={() => setWhole(!whole)}
    />
  );
  return [whole ? rows : rows.slice(0, AT_FIRST), button] as const;
}

function DueRow({ call }: { call: Call }) {
  const left = useTimeLeft((call.deadline ?? 0) + myCalls.use().lag);
  return (
    <MatchRow
      to={`/m/${call.match}`}
      game={call.game}
      players={call.players}
      title={call.kind === "table_ready" ? t("match.seatForYou") : undefined}
      about={dotted(call.tournament_name, call.round && t("tournament.roundNumber", { number: call.round }))}
      end={call.deadline ? t("lobby.timeLeft", { time: left }) : t("lobby.goBack")}
    />
  );
}
