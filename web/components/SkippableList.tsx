import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./buttons";

const FEW = 5;

/** For rows with controls that stand before a form's button. Only the keyboard finds the way past them. */
export function SkippableList({ rows, children }: { rows: number; children: ComponentChildren }) {
  const end = useRef<HTMLSpanElement>(null);
  return (
    <div class="skippable stack">
      {rows > FEW && <Button label={t("common.skipList")} tone="skip-list" onClick={() => end.current?.focus()} />}
      {children}
      <span ref={end} class="unseen" tabIndex={-1}>
        {t("common.endOfList")}
      </span>
    </div>
  );
}
