import type { ComponentChildren } from "preact";
import type { ConnectionGap, Evidence } from "../../api";
import { Card, Icon } from "../../components";
import { t } from "../../i18n";
import { secondsOf, timeOf } from "./format";
import { SignatureEvidence } from "./SignatureEvidence";

export function gapName({ kind, seat, start, end }: ConnectionGap, names: string[]): string {
  const what =
    kind === "outage" ? t("evidence.outage") : t("evidence.wasDisconnected", { name: names[seat ?? 0] ?? "" });
  return `${what}, ${end === null ? t("evidence.notBack") : secondsOf(end - start)}`;
}

export function EvidenceSummary({ evidence, names }: { evidence: Evidence; names: string[] }) {
  const { whole, fault, receipts } = evidence.findings;
  const byClock = evidence.moments.filter(({ type, by }) => type === "acted" && by === "clock").length;
  return (
    <Card title={t("evidence.findings")} tone="findings">
      <Finding good={!fault}>
        {fault
          ? t("evidence.recordFault", { seq: fault.seq })
          : whole
            ? t("evidence.recordValid")
            : t("evidence.recordValidSoFar")}{" "}
        <span lang="en">{fault?.why}</span>
      </Finding>
      {byClock > 0 && <p class="hint">{t("evidence.clockMoveCount", { count: byClock })}</p>}
      <SignatureEvidence evidence={evidence} />
      <h3>{t("evidence.receipts")}</h3>
      {!receipts.length && <p class="faint">{t("evidence.noReceipts")}</p>}
      {(["contradicts", "not_genuine", "other_match", "holds"] as const).map((verdict) => {
        const seqs = receipts.filter((receipt) => receipt.verdict === verdict).map(({ seq }) => seq ?? "?");
        return (
          seqs.length > 0 && (
            <Finding key={verdict} good={verdict === "holds"}>
              {t(`evidence.receipt.${verdict}`)} {t("evidence.events", { seqs: seqs.join(", ") })}
            </Finding>
          )
        );
      })}
      <h3>{t("evidence.connections")}</h3>
      {!evidence.gaps.length && <p class="faint">{t("evidence.noDisconnections")}</p>}
      {evidence.gaps.map((gap, index) => (
        <p key={index}>
          <span class="faint">{timeOf(gap.start)}</span> {gapName(gap, names)}
        </p>
      ))}
    </Card>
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
