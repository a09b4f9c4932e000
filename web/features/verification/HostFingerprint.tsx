import { type HostKeys, useQuery } from "../../api";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { fingerprint } from "./fingerprint";

export const useHostKeys = (): HostKeys | undefined => useQuery<HostKeys>("keys").answer;

/** One line, for paper that a player takes home. */
export function PrintedFingerprint({ keys }: { keys: HostKeys | undefined }) {
  return keys ? (
    <p class="faint printed-fingerprint">
      {t("fingerprint.title")}: <code class="fingerprint">{fingerprint(keys.key)}</code>. {t("fingerprint.use")}
    </p>
  ) : null;
}

/** With the earlier keys, since a card or a mail may be older than the present one. */
export function HostFingerprint() {
  const keys = useHostKeys();
  if (!keys) return null;
  return (
    <>
      <h2>{t("fingerprint.title")}</h2>
      <p>
        <code class="fingerprint">{fingerprint(keys.key)}</code>
      </p>
      <p class="faint">{t("fingerprint.note")}</p>
      {keys.successions.length > 0 && (
        <details>
          <summary>{t("fingerprint.earlier")}</summary>
          <p class="faint">{t("fingerprint.earlierNote")}</p>
          {[...keys.successions].reverse().map(({ old, at }) => (
            <p key={old}>
              <code class="fingerprint">{fingerprint(old)}</code>{" "}
              <span class="faint">{t("fingerprint.until", { when: dateOf(at) })}</span>
            </p>
          ))}
        </details>
      )}
    </>
  );
}
