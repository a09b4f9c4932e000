import { me } from "../../api/session";
import { useQuery } from "../../api/useQuery";
import { LoadingOrError } from "../../components/longTables";
import { phrasebook } from "../../i18n";
import { useTitle } from "../../router";
import { CaseList } from "./CaseList";
import { terms } from "./format";
import { useQueue } from "./queue";
import type { ListedCase } from "./shapes";

const words = phrasebook({
  queue: ["Waiting for your ruling", "Ждут вашего решения"],
  clear: ["No case is waiting.", "Очередь пуста."],
  own: ["Your cases", "Ваши дела"],
  none: [
    "You have no cases. To raise one, open the game's table and press “Dispute” or “Call the arbiter”.",
    "У вас нет дел. Чтобы подать жалобу, откройте стол партии и нажмите «Оспорить» или «Позвать арбитра».",
  ],
  signIn: ["Sign in to see your cases", "Войдите, чтобы увидеть свои дела"],
});

export function CasesPage() {
  const reader = me.use();
  const queue = useQueue(3000);
  const { answer, error } = useQuery<{ cases: ListedCase[] }>(reader ? "me/cases" : null, 10_000);
  const own = answer?.cases.filter(({ id }) => !queue.cases.some((waiting) => waiting.id === id));
  const official = queue.cases.length > 0 || reader?.roles.includes("arbiter");
  useTitle(terms.cases);
  return (
    <div class="stack reading">
      <h1>{terms.cases}</h1>
      {official && (
        <section class="card stack" aria-label={words.queue}>
          <h2>{words.queue}</h2>
          {queue.cases.length ? (
            <CaseList cases={queue.cases} />
          ) : queue.known ? (
            <p class="faint">{words.clear}</p>
          ) : (
            <LoadingOrError error={queue.error} />
          )}
        </section>
      )}
      {(!official || Boolean(own?.length)) && (
        <section class="card stack" aria-label={words.own}>
          <h2>{words.own}</h2>
          {!reader ? (
            <a href="/account">{words.signIn}</a>
          ) : !own ? (
            <LoadingOrError error={error} />
          ) : own.length ? (
            <CaseList cases={own} />
          ) : (
            <p class="faint">{words.none}</p>
          )}
        </section>
      )}
    </div>
  );
}
