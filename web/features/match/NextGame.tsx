import type { ComponentChildren } from "preact";
import { movesDue, myCalls } from "../../api";
import { LinkButton } from "../../components";
import { t } from "../../i18n";

/** At a slow game that does not wait for the reader: the way to the most urgent one that does, or else its children. */
export function NextGame({ here, children }: { here: string; children?: ComponentChildren }) {
  const due = movesDue(myCalls.use().calls).filter((call) => call.slow && call.match !== here);
  const [next] = due;
  if (!next) return <>{children}</>;
  return <LinkButton label={t("match.nextGame", { count: due.length })} tone="turn" href={`/m/${next.match}`} />;
}
