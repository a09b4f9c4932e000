import { useEffect } from "preact/hooks";
import { type Me, myCalls } from "../../api";
import { LinkButton } from "../../components";
import { t } from "../../i18n";
import { playSound } from "../../sound";
import { useQueue } from "./queue";

/** In the header, for as long as a case waits for the reader. */
export function QueueBadge({ reader }: { reader: Me }) {
  const { cases } = useQueue(myCalls.use().official || reader.roles.length > 0);
  const stopped = cases.filter((dispute) => dispute.clocks_stopped).length;
  useEffect(() => {
    if (stopped) playSound("hurry");
  }, [stopped > 0]);
  if (!cases.length) return null;
  const label =
    t("disputes.waitingCount", { count: cases.length }) +
    (stopped ? `, ${t("disputes.stoppedCount", { count: stopped })}` : "");
  return (
    <LinkButton
      label={`${cases.length}`}
      icon="scales"
      tone="queue-badge"
      data-urgent={stopped > 0}
      href="/cases"
      aria-label={label}
      title={label}
    />
  );
}
