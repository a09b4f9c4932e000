import { Button, Card, Icon } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import type { Verification } from "./useVerification";
import type { Checked, Fault } from "./verifyRecord";

export const describeFault = (fault: Fault): string =>
  `${t("verification.faultAt", { seq: fault.seq })} ${t(`verification.flaw.${fault.flaw}`)}`;

export function VerificationReport({ verification, again }: { verification: Verification; again(): void }) {
  const { checked, fault } = typeof verification === "string" ? { checked: undefined, fault: undefined } : verification;
  return (
    <Card title={t("verification.title")}>
      {typeof verification === "string" && <p>{t(`verification.status.${verification}`)}</p>}
      {verification === "unable" && <Button label={t("common.tryAgain")} onClick={again} />}
      {fault && (
        <p class="refusal">
          <Icon name="cross" /> {describeFault(fault)}
        </p>
      )}
      {checked && <Passed checked={checked} />}
      <p class="faint">
        {t("verification.notChecked")}{" "}
        {checked?.receipts === 0 && !checked.restores.some(({ lost }) => lost.length) && t("verification.noReceipts")}
      </p>
      <p class="faint">
        {t("verification.fullCheck")} <code>fairtable verify FILE --key KEY</code>
      </p>
    </Card>
  );
}

function Passed({ checked }: { checked: Checked }) {
  const passed = [
    t("verification.chainValid", { count: checked.events }),
    t("verification.closingSignatureValid", { key: checked.key.slice(0, 16) }),
    checked.shuffles !== null && t("verification.shufflesValid", { count: checked.shuffles }),
    checked.receipts > 0 && t("verification.receiptsAgree", { count: checked.receipts }),
    t("verification.framesAgree"),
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
          <b>{t("verification.restoreDeclared", { when: dateOf(since) })}</b>{" "}
          {lost.length > 0 && t("verification.receiptsLost", { lines: lost.join(", ") })}
        </p>
      ))}
      {checked.reassigned.length > 0 && <p>{t("verification.reassigned", { lines: checked.reassigned.join(", ") })}</p>}
      {checked.renamed && <p>{t("verification.renamed")}</p>}
      {checked.ours === false && <b>{t("verification.otherHost")}</b>}
    </div>
  );
}
