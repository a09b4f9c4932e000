import { Problem } from "../../api/shapes";
import type { Fields } from "../../components/forms";

export function StatementField({ label }: { label: string }) {
  return (
    <label class="field">
      {label}
      <textarea name="text" rows={3} maxLength={1000} />
    </label>
  );
}

export function requiredText({ text = "" }: Fields): string {
  if (!text.trim()) throw new Problem({ code: "no_words" });
  return text.trim();
}
