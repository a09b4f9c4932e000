import { useEffect, useState } from "preact/hooks";
import { randomText, requestWithRetry } from "../../api/request";
import { Problem } from "../../api/shapes";
import { Dialog } from "../../components/Dialog";
import { Form, RadioGroup } from "../../components/forms";
import { HorizontalScroll, LoadingOrError } from "../../components/longTables";
import { phrasebook } from "../../i18n";
import { formatScore, names } from "../tournament/format";
import type { Send } from "./CaseHistory";
import { namesOf, rulingSummary } from "./format";
import { type Branch, type Case, type Consequences, decides, type Proposal, runs } from "./shapes";

const words = phrasebook({
  title: ["Make this ruling?", "Вынести это решение?"],
  rule: ["Make the ruling", "Вынести решение"],
  back: ["Go back", "Назад"],
  forGood: [
    "It goes into the game's public record, under your name.",
    "Оно войдёт в открытую запись партии под вашим именем.",
  ],
  ends: ["The game ends now.", "Партия закончится сейчас."],
  restarts: ["The clocks start again at once.", "Часы сразу пойдут."],
  rated: ["Ratings will be worked out again.", "Рейтинги будут пересчитаны."],
  reopens: [
    "The standings were final, and will need signing off again.",
    "Итоги были утверждены; их придётся утвердить заново.",
  ],
  later: [
    (n: number) => `Rounds paired since, on the old result: ${n}. Their pairings stand.`,
    (n: number) => `Туров, составленных по старому результату: ${n}. Их пары остаются в силе.`,
  ],
  shifts: ["Changes in the standings", "Изменения в таблице"],
  same: ["The standings do not change.", "Таблица не изменится."],
  rank: ["Place", "Место"],
  dependents: ["These games followed from the old result", "Эти партии зависят от старого результата"],
  running: ["being played", "идёт"],
  branch: ["What becomes of them?", "Что с ними делать?"],
  replay: ["Replay the branch", "Переиграть ветку"],
  stand: ["Let them stand", "Оставить в силе"],
});

/** What a ruling would change, shown before it is made. */
export function ConfirmRuling(props: { dispute: Case; proposal: Proposal; why: string; send: Send; onClose(): void }) {
  const { dispute, why, onClose } = props;
  const [branch, setBranch] = useState<Branch | null>(null);
  const [round, setRound] = useState(0);
  const [got, setGot] = useState<{ asked?: string; seen?: Consequences; error?: unknown }>({});
  const [key] = useState(randomText);
  const { kind, places } = props.proposal;
  const decisive = decides(kind);
  const asked = `${branch} ${round}`;

  useEffect(() => {
    if (!decisive) return;
    let wanted = true;
    requestWithRetry<Consequences>("POST", `cases/${dispute.id}/consequences`, { kind, places, branch }).then(
      (seen) => wanted && setGot({ asked, seen }),
      (error) => wanted && setGot({ asked, error }),
    );
    return () => {
      wanted = false;
    };
  }, [asked]);

  async function rule() {
    try {
      if (decisive && !got.seen) throw new Problem({ code: "consequences_unseen" });
      await props.send("rulings", { ...props.proposal, branch, why, key, foreseen: got.seen?.token || null });
    } catch (error) {
      // The tournament may have moved on while the arbiter was reading.
      setRound(round + 1);
      throw error;
    }
    onClose();
  }

  const { seen } = got;
  const notes = [
    decisive ? runs(dispute.match_status) && words.ends : dispute.clocks_stopped && words.restarts,
    seen?.rated && words.rated,
    words.forGood,
  ];
  const back = (
    <button type="button" class="button" onClick={onClose} autofocus>
      {words.back}
    </button>
  );
  return (
    <Dialog title={words.title} onClose={onClose}>
      <Form submit={words.rule} onSubmit={rule} waiting={decisive && got.asked !== asked} beside={back}>
        <b>{rulingSummary(props.proposal, namesOf(dispute), dispute.status === "appealed")}</b>
        <blockquote dir="auto">{why}</blockquote>
        {decisive && !seen && <LoadingOrError error={got.error} />}
        {seen && dispute.tournament && <ConsequenceList seen={seen} branch={branch} onBranch={setBranch} />}
        <p class="faint">{notes.filter(Boolean).join(" ")}</p>
      </Form>
    </Dialog>
  );
}

function ConsequenceList(props: { seen: Consequences; branch: Branch | null; onBranch(branch: Branch | null): void }) {
  const { shifts, dependents, later_rounds, reopens } = props.seen;
  const change = (before: string, after: string) => (before === after ? before : `${before} → ${after}`);
  return (
    <>
      {reopens && <p class="hint">{words.reopens}</p>}
      {dependents.length > 0 ? (
        <>
          <h3>{words.dependents}</h3>
          <ul class="dependents">
            {dependents.map(({ round, entrants, running }, index) => (
              <li key={index}>
                {names.round(round)}: <bdi>{entrants.map(({ name }) => name).join(" – ")}</bdi>
                {running && ` (${words.running})`}
              </li>
            ))}
          </ul>
          <RadioGroup<Branch | null>
            legend={words.branch}
            options={[
              ["replay", words.replay],
              ["stand", words.stand],
            ]}
            value={props.branch}
            onChange={props.onBranch}
          />
        </>
      ) : (
        later_rounds > 0 && <p class="hint">{words.later(later_rounds)}</p>
      )}
      {shifts.length ? (
        <HorizontalScroll label={words.shifts}>
          <table class="sheet">
            <thead>
              <tr>
                <th class="name">{names.name}</th>
                <th>{words.rank}</th>
                <th>{names.points}</th>
              </tr>
            </thead>
            <tbody>
              {shifts.map(({ number, name, rank, points }) => (
                <tr key={number}>
                  <td class="name">
                    <bdi>{name}</bdi>
                  </td>
                  <td>{change(`${rank[0] || "—"}`, `${rank[1] || "—"}`)}</td>
                  <td>{change(formatScore(points[0]), formatScore(points[1]))}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </HorizontalScroll>
      ) : (
        <p>{words.same}</p>
      )}
    </>
  );
}
