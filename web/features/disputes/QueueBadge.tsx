import { useEffect } from "preact/hooks";
import type { Me } from "../../api/shapes";
import { Icon } from "../../components/Icon";
import { phrasebook } from "../../i18n";
import { playSound } from "../../sound";
import { useQueue } from "./queue";

const words = phrasebook({
  waiting: [(n: number) => `Cases waiting: ${n}`, (n: number) => `Дел в очереди: ${n}`],
  stopped: [(n: number) => `with clocks stopped: ${n}`, (n: number) => `с остановленными часами: ${n}`],
});

/** In the header, for as long as a case waits for the reader. */
export function QueueBadge({ reader }: { reader: Me }) {
  const { cases } = useQueue(reader.roles.length ? 10_000 : 30_000);
  const stopped = cases.filter((dispute) => dispute.clocks_stopped).length;
  useEffect(() => {
    if (stopped) playSound("hurry");
  }, [stopped > 0]);
  if (!cases.length) return null;
  const label = words.waiting(cases.length) + (stopped ? `, ${words.stopped(stopped)}` : "");
  return (
    <a class="button bell" data-urgent={stopped > 0} href="/cases" aria-label={label} title={label}>
      <Icon name="scales" />
      {cases.length}
    </a>
  );
}
