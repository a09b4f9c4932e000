import { useEffect } from "preact/hooks";
import type { Tournament } from "../../api";
import { Button, Card, LoadingOrError } from "../../components";
import { t } from "../../i18n";
import { query } from "../../router";
import { directs, hasChat, officiates } from "../tournament/tournament";
import { useEntry } from "../tournament/useTournament";
import { ChatRoom } from "./ChatRoom";
import { DirectorLines } from "./DirectorLines";
import { Moderation, useModeration } from "./Moderation";
import { UnreadMark } from "./Said";

export interface ChatTabProps {
  tournament: Tournament;
  unread: ReadonlySet<string>;
  seen(room: string): void;
}

/** The part that is shown is in the address, so that a notice can lead to it: `?line=3`, `?line` or `?moderation`. */
function go(to: string) {
  history.pushState(null, "", location.pathname + to);
  query.set(location.search);
}

export function ChatTab({ tournament, unread, seen }: ChatTabProps) {
  const { id, names } = tournament;
  const search = new URLSearchParams(query.use());
  const moderation = useModeration(officiates(tournament) ? id : null);
  const [director, own] = [directs(tournament), tournament.you?.entrant?.number];
  const hasLine = director || own !== undefined;
  const part =
    search.has("line") && hasLine ? "line" : search.has("moderation") && officiates(tournament) ? "moderation" : "room";
  const entrant = part === "line" && ((director ? Number(search.get("line")) : own) || false);
  const room = part === "room" ? id : entrant && `${id}-${entrant}`;
  const name = useEntry(tournament, director && entrant).answer?.entrants.find(
    ({ number }) => number === entrant,
  )?.name;
  useEffect(() => {
    if (room) seen(room);
  }, [room, unread]);

  if (!hasChat(tournament)) return <p class="hint">{t("chat.forMembers")}</p>;

  const choice = (to: typeof part, label: string, marked: boolean) => (
    <button type="button" class="button" aria-pressed={part === to} onClick={() => go(to === "room" ? "" : `?${to}`)}>
      {label}
      <UnreadMark shown={marked} />
    </button>
  );
  const unreadBut = [...unread].filter((other) => other !== room);
  const title = part === "room" ? t("chat.everyone") : director ? t("chat.lines") : t("chat.toDirector");
  return (
    <div class="stack chat-tab">
      <div class="row">
        {choice("room", t("chat.everyone"), unreadBut.includes(id))}
        {hasLine &&
          choice(
            "line",
            t(director ? "chat.lines" : "chat.toDirector"),
            unreadBut.some((other) => other !== id),
          )}
        {officiates(tournament) && choice("moderation", t("chat.moderation"), Boolean(moderation.answer?.waiting))}
      </div>
      {part === "moderation" ? (
        moderation.answer ? (
          <Moderation scope={id} moderation={moderation.answer} refresh={moderation.refresh} />
        ) : (
          <LoadingOrError error={moderation.error} />
        )
      ) : (
        <Card title={name ?? title}>
          {room ? (
            <ChatRoom
              key={room}
              room={room}
              label={name ?? title}
              note={t(part === "room" ? "chat.roomNote" : "chat.lineNote")}
              names={names}
            />
          ) : (
            <DirectorLines tournament={tournament} onOpen={(number) => go(`?line=${number}`)} />
          )}
          {director && entrant && <Button label={t("chat.allLines")} onClick={() => go("?line")} />}
        </Card>
      )}
    </div>
  );
}
