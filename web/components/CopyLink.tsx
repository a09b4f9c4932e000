import { useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./buttons";

export function CopyLink({ label, to }: { label: string; to: string }) {
  return <CopyText label={label} text={location.origin + to} />;
}

export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): Promise<void> {
  if (!field) return;
  field.select();
  // The clipboard is only offered to secure pages, and a club's own server is often plain HTTP.
  await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
}

export function CopyText({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  async function copy() {
    await copyFrom(field.current);
    setCopied(text);
  }
  return (
    <div class="copy">
      <label class="field">
        {label}
        <input ref={field} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button
        label={copied === text ? t("common.copied") : t("common.copy")}
        icon={copied === text ? "tick" : "link"}
        aria-live="polite"
        onClick={copy}
      />
    </div>
  );
}
