import { useEffect, useState } from "preact/hooks";
import { type DirectorLines as Lines, type Tournament, useQuery, watchLive } from "../../api";
import { Button, Field, LoadingOrError } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { useEntrants } from "../tournament/useTournament";
import { UnreadMark } from "./Said";

const MOST_FOUND = 8;

/** A director's list of the entrants who have written, and a way to write to any other. */
export function DirectorLines({ tournament, onOpen }: { tournament: Tournament; onOpen(entrant: number): void }) {
  const { answer, error, refresh } = useQuery<Lines>(`tournaments/${tournament.id}/lines`);
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const entrants = useEntrants(tournament, wanted !== "").answer?.entrants;
  const found = entrants?.filter(({ player, name }) => player && name.toLowerCase().includes(wanted));
  useEffect(
    () =>
      watchLive({
        hear(news) {
          const onALine = news?.type === "chat_message" && news.message.room !== tournament.id;
          if (onALine || news?.type === "chat_unread" || news?.type === "chat_read") refresh();
        },
      }),
    [tournament.id],
  );
  if (!answer) return <LoadingOrError error={error} />;
  return (
    <>
      {!answer.lines.length && <p class="faint">{t("chat.noLines")}</p>}
      <ul class="chat-lines">
        {answer.lines.map((line) => (
          <li key={line.room}>
            <button type="button" onClick={() => onOpen(line.entrant)}>
              <bdi class="one-line">{line.name}</bdi>
              <UnreadMark shown={line.unread > 0} />
              <span class="faint">{dateOf(line.at)}</span>
            </button>
          </li>
        ))}
      </ul>
      <Field
        label={t("chat.writeToEntrant")}
        type="search"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="row" role="status">
        {found?.length === 0 && <p class="faint">{t("chat.nobodyFound")}</p>}
        {found?.slice(0, MOST_FOUND).map(({ number, name }) => (
          <Button key={number} label={name} onClick={() => onOpen(number)} />
        ))}
      </div>
    </>
  );
}
