import type { ComponentChildren } from "preact";
import { Icon } from "../../components/Icon";
import { phrasebook } from "../../i18n";
import { secondsOf, timeOf } from "./format";
import type { Evidence, Gap } from "./shapes";

const words = phrasebook({
  title: ["Findings", "Итоги проверки"],
  whole: ["The record is sound: moves, clocks, shuffles and seal.", "Запись верна: ходы, часы, тасовки и печать."],
  soFar: [
    "The record is sound so far. The shuffles and the seal can be checked only when the game is over.",
    "Пока запись верна. Тасовки и печать можно проверить только после партии.",
  ],
  fault: [(seq: number) => `The record fails at event ${seq}:`, (seq: number) => `Ошибка в записи, событие ${seq}:`],
  receipts: ["Receipts", "Квитанции"],
  noReceipts: ["None was attached.", "Не приложены."],
  events: [(seqs: string) => `Events: ${seqs}.`, (seqs: string) => `События: ${seqs}.`],
  holds: ["Genuine, and the record agrees.", "Подлинные, запись совпадает."],
  contradicts: ["Genuine, and the record contradicts it!", "Подлинные, и запись им противоречит!"],
  not_genuine: ["Not signed by this host.", "Не подписаны этим сервером."],
  other_match: ["From another game.", "Из другой партии."],
  connections: ["Connections", "Связь"],
  steady: ["No disconnection or outage was noted.", "Обрывов связи и сбоев сервера не отмечено."],
  disconnected: [(name: string) => `${name} was disconnected`, (name: string) => `${name}: нет связи`],
  outage: ["The server was down", "Сервер не работал"],
  gone: ["and had not come back", "и связь не восстановилась"],
  byClock: [(n: number) => `Moves made by the clock: ${n}.`, (n: number) => `Ходов, сделанных часами: ${n}.`],
});

export function gapName({ kind, seat, start, end }: Gap, names: string[]): string {
  const what = kind === "outage" ? words.outage : words.disconnected(names[seat ?? 0] ?? "");
  return `${what}, ${end === null ? words.gone : secondsOf(end - start)}`;
}

export function EvidenceSummary({ evidence, names }: { evidence: Evidence; names: string[] }) {
  const { whole, fault, receipts } = evidence.findings;
  const byClock = evidence.moments.filter(({ type, by }) => type === "acted" && by === "clock").length;
  return (
    <section class="card stack findings" aria-label={words.title}>
      <h2>{words.title}</h2>
      <Finding good={!fault}>
        {fault ? words.fault(fault.seq) : whole ? words.whole : words.soFar} <span lang="en">{fault?.why}</span>
      </Finding>
      {byClock > 0 && <p class="hint">{words.byClock(byClock)}</p>}
      <h3>{words.receipts}</h3>
      {!receipts.length && <p class="faint">{words.noReceipts}</p>}
      {(["contradicts", "not_genuine", "other_match", "holds"] as const).map((verdict) => {
        const seqs = receipts.filter((receipt) => receipt.verdict === verdict).map(({ seq }) => seq ?? "?");
        return (
          seqs.length > 0 && (
            <Finding key={verdict} good={verdict === "holds"}>
              {words[verdict]} {words.events(seqs.join(", "))}
            </Finding>
          )
        );
      })}
      <h3>{words.connections}</h3>
      {!evidence.gaps.length && <p class="faint">{words.steady}</p>}
      {evidence.gaps.map((gap, index) => (
        <p key={index}>
          <span class="faint">{timeOf(gap.start)}</span> {gapName(gap, names)}
        </p>
      ))}
    </section>
  );
}

function Finding({ good, children }: { good: boolean; children: ComponentChildren }) {
  return (
    <p class={good ? "finding" : "finding refusal"}>
      <Icon name={good ? "tick" : "cross"} />
      <span>{children}</span>
    </p>
  );
}
