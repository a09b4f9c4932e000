import type { ComponentChildren } from "preact";
import { ActionButton } from "../../../components/ActionButton";
import { phrasebook } from "../../../i18n";
import { navigate } from "../../../router";
import { queue } from "../../disputes/queue";
import type { Round } from "../shapes";
import { Exports } from "../tabs/About";
import { type LiveTournament, useEntrants, useTournamentQuery } from "../useTournament";
import { SignOff } from "./SignOff";

const words = phrasebook({
  next: ["Next step", "Следующий шаг"],
  gather: [
    "Bring the players in: import a roster, or share the link.",
    "Соберите игроков: загрузите список или отправьте ссылку.",
  ],
  add: ["Add players", "Добавить игроков"],
  count: [
    (ready: number, all: number) => `${ready} of ${all} are here and ready.`,
    (ready: number, all: number) => `На месте и готовы: ${ready} из ${all}.`,
  ],
  handOut: ["A player comes in by opening their personal link.", "Чтобы войти, игрок открывает свою личную ссылку."],
  slips: ["Hand out the links", "Раздать ссылки"],
  who: ["See who is missing", "Кого не хватает"],
  start: ["Start the tournament", "Начать турнир"],
  fixed: ["The format and the clock cannot be changed afterwards.", "Систему и контроль потом изменить нельзя."],
  late: ["The others can still come in late.", "Остальные смогут войти с опозданием."],
  left: ["The others will be left out.", "Остальные в турнир не попадут."],
  paused: ["The tournament is paused.", "Турнир на паузе."],
  resume: ["Resume", "Продолжить"],
  drafted: [
    (n: number) => `Round ${n} is paired. Publishing it sends the players to their tables.`,
    (n: number) => `Пары тура ${n} составлены. После публикации игроки сядут за столы.`,
  ],
  review: ["Review the pairings", "Проверить пары"],
  publish: [(n: number) => `Publish round ${n}`, (n: number) => `Опубликовать тур ${n}`],
  again: ["Pair again", "Составить заново"],
  undone: ["Your swaps will be lost.", "Ваши перестановки пропадут."],
  playing: ["Nothing to do: results come in by themselves.", "Делать ничего не нужно: результаты придут сами."],
  watch: ["See the tables", "К столам"],
  automatic: ["The next round will start by itself.", "Следующий тур начнётся сам."],
  due: ["You will see the pairings before the players do.", "Вы увидите пары раньше игроков."],
  pair: [(n: number) => `Pair round ${n}`, (n: number) => `Составить пары тура ${n}`],
  over: ["Play is over. Check the standings, and sign them off.", "Игра окончена. Проверьте и утвердите результаты."],
});

/** The one thing that a director should do now, on every tab. */
export function NextStep({ tournament, tab }: { tournament: LiveTournament; tab: string }) {
  const next = tournament.round + 1;
  const entrants = useEntrants(tournament, tournament.status === "entry").answer?.entrants;
  const draft = useTournamentQuery<Round>(tournament, tournament.drafted ? `rounds/${next}` : null).answer;
  const called = queue.use().some((waiting) => waiting.tournament === tournament.id);
  const link = (to: string, label: string, primary = false) =>
    tab !== to && (
      <a class={primary ? "button primary" : "button"} href={`/t/${tournament.id}/${to}`}>
        {label}
      </a>
    );
  const then = (route: string, to: string) => () =>
    tournament.send(route).then(() => navigate(`/t/${tournament.id}/${to}`));
  // The key keeps a refusal or a question from outliving its step.
  const step = (text: string, ...actions: ComponentChildren[]) => (
    <section
      key={`${tournament.status} ${next} ${tournament.drafted}`}
      class="card next unprinted"
      aria-label={words.next}
    >
      <div>
        <h2>{words.next}</h2>
        <p role="status">{text}</p>
      </div>
      <div class="row">{actions}</div>
    </section>
  );

  if (tournament.status === "cancelled") return null;
  if (tournament.status === "final") return <Exports tournament={tournament} />;
  if (tournament.status === "finished") {
    return step(words.over, <SignOff tournament={tournament} />);
  }
  if (tournament.status === "entry") {
    if (!entrants) return step("…");
    const count = (status: string) => entrants.filter((entrant) => entrant.status === status).length;
    const [ready, invited] = [count("ready"), count("invited")];
    const all = ready + invited + count("entered");
    if (all < 2) return step(words.gather, link("desk", words.add, true));
    const late = tournament.late_entry && (tournament.format === "swiss" || tournament.format === "arena");
    const warning = `${words.count(ready, all)} ${ready < all ? (late ? words.late : words.left) : ""} ${words.fixed}`;
    return step(
      `${words.count(ready, all)} ${invited ? words.handOut : ""}`,
      invited > 0 && link("links", words.slips, ready < 2),
      ready < all && link("players", words.who),
      ready >= 2 && (
        <ActionButton label={words.start} tone="primary" warning={warning} run={then("start", "pairings")} />
      ),
    );
  }
  if (tournament.paused)
    return step(
      words.paused,
      <ActionButton label={words.resume} tone="primary" run={() => tournament.send("resume")} />,
    );
  if (tournament.drafted) {
    const publish = () => tournament.send("publish", { draft: draft?.draft });
    return tab === "pairings"
      ? step(
          words.drafted(next),
          <ActionButton
            label={words.again}
            warning={Boolean(draft?.swaps) && words.undone}
            run={() => tournament.send("pair")}
          />,
          draft && <ActionButton label={words.publish(next)} tone="primary" run={publish} />,
        )
      : step(words.drafted(next), link("pairings", words.review, true));
  }
  if (tournament.playing && called) return null;
  if (tournament.playing || tournament.format === "arena") return step(words.playing, link("pairings", words.watch));
  if (tournament.pacing === "automatic") return step(words.automatic);
  return step(words.due, <ActionButton label={words.pair(next)} tone="primary" run={then("pair", "pairings")} />);
}
