import { Icon } from "../../components/Icon";
import { phrasebook } from "../../i18n";
import { dateOf } from "../../i18n/format";
import type { Verification } from "./useVerification";
import type { Checked, Fault } from "./verifyRecord";

const flaws = phrasebook({
  changed: ["The line was changed.", "Строка изменена."],
  chain: ["A line is missing, repeated or moved.", "Строка пропущена, повторена или переставлена."],
  succession: ["The change of key is forged.", "Смена ключа подделана."],
  seal: ["The seal is missing or does not hold.", "Печати нет, или она недействительна."],
  unended: ["The game has no ending.", "У партии нет окончания."],
  secret: ["The dealer’s secret is not the one that was promised.", "Секрет сдающего не тот, что был обещан."],
  stacked: ["The deck was stacked.", "Колода подтасована."],
  receipt: ["You hold a receipt for another history.", "У вас есть квитанция о другом ходе событий."],
  frames: [
    "What is drawn here is not this record. If a ruling has just been made, reload the page.",
    "Здесь показана не эта запись. Если судья только что вынес решение, обновите страницу.",
  ],
});

const words = phrasebook({
  title: ["Checked on this device", "Проверка на этом устройстве"],
  checking: ["Checking…", "Идёт проверка…"],
  unable: [
    "Nothing was checked: the check could not be loaded.",
    "Ничего не проверено: не удалось загрузить проверку.",
  ],
  again: ["Try again", "Повторить"],
  fails: [
    (seq: number) => `This device found a fault at line ${seq}.`,
    (seq: number) => `Это устройство нашло нарушение в строке ${seq}.`,
  ],
  chain: [
    (count: number) => `The chain of events is unbroken (${count}).`,
    (count: number) => `Цепочка событий цела (${count}).`,
  ],
  seal: [(key: string) => `The seal holds, by key ${key}…`, (key: string) => `Печать верна, ключ ${key}…`],
  shuffles: [
    (count: number) => `The secret is the promised one, and gives every shuffle (${count}).`,
    (count: number) => `Секрет тот, что был обещан, и даёт каждое тасование (${count}).`,
  ],
  receipts: [
    (count: number) => `Your receipts agree with it (${count}).`,
    (count: number) => `Ваши квитанции с ней сходятся (${count}).`,
  ],
  frames: [
    "The replay has this record’s events, players and result.",
    "В просмотре те же события, игроки и итог, что в записи.",
  ],
  restored: [
    (when: string) => `The host declared that it restored a backup made on ${when}, and lost what came later.`,
    (when: string) => `Сервер объявил, что восстановлен из копии (${when}), а всё более позднее потеряно.`,
  ],
  lost: [
    (lines: string) =>
      `Your receipts for these lines were lost with it: ${lines}. That is a declared loss, not a hidden change. That the restore was needed is the host’s word.`,
    (lines: string) =>
      `Потеряны и ходы из ваших квитанций, строки: ${lines}. Это объявленная потеря, а не скрытая подмена. Что восстановление было нужно, известно только со слов сервера.`,
  ],
  foreign: ["It was signed by another host.", "Она подписана другим сервером."],
  unchecked: [
    "Not checked here: the rules, the clocks, and the boards and moves, which the server draws.",
    "Здесь не проверяются правила, часы, а также позиции и ходы: их рисует сервер.",
  ],
  noReceipts: [
    "This device has no receipts for this game, so it cannot tell if the host rewrote it and signed it again.",
    "На этом устройстве нет квитанций этой партии, поэтому оно не заметит, если сервер переписал её и подписал заново.",
  ],
  trust: [
    "This page and the key come from the same server, so they prove little against it. For a full check, get the key another way and run:",
    "Эта страница и ключ получены с одного сервера, поэтому против него мало что доказывают. Для полной проверки узнайте ключ другим путём и выполните:",
  ],
});

export const describeFault = (fault: Fault): string => `${words.fails(fault.seq)} ${flaws[fault.flaw]}`;

export function VerificationReport({ verification, again }: { verification: Verification; again(): void }) {
  const { checked, fault } = typeof verification === "string" ? { checked: undefined, fault: undefined } : verification;
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      {typeof verification === "string" && <p>{words[verification]}</p>}
      {verification === "unable" && (
        <button type="button" class="button" onClick={again}>
          {words.again}
        </button>
      )}
      {fault && (
        <p class="refusal">
          <Icon name="cross" /> {describeFault(fault)}
        </p>
      )}
      {checked && <Passed checked={checked} />}
      <p class="faint">
        {words.unchecked}{" "}
        {checked?.receipts === 0 && !checked.restores.some(({ lost }) => lost.length) && words.noReceipts}
      </p>
      <p class="faint">
        {words.trust} <code>fairtable verify FILE --key KEY</code>
      </p>
    </section>
  );
}

function Passed({ checked }: { checked: Checked }) {
  const passed = [
    words.chain(checked.events),
    words.seal(checked.key.slice(0, 16)),
    checked.shuffles !== null && words.shuffles(checked.shuffles),
    checked.receipts > 0 && words.receipts(checked.receipts),
    words.frames,
  ];
  return (
    <div>
      {passed.filter(Boolean).map((line) => (
        <p key={line}>
          <Icon name="tick" /> {line}
        </p>
      ))}
      {checked.restores.map(({ since, lost }) => (
        <p key={since}>
          <b>{words.restored(dateOf(since))}</b> {lost.length > 0 && words.lost(lost.join(", "))}
        </p>
      ))}
      {checked.ours === false && <b>{words.foreign}</b>}
    </div>
  );
}
