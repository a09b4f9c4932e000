// The verdict that a match and a tournament share: a headline, and three parts beneath it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Alert, Button, Field, Icon } from "../../components";
import { t, tIfKnown } from "../../i18n";
import { explain } from "../../i18n/refusals";
import { fingerprint } from "./fingerprint";
import { LARGEST_FILE, Unreadable } from "./readLines";
import type { Parts, Place, Statement } from "./statements";
import type { Done, Verification } from "./useVerification";

const FINGERPRINT_DIGITS = 32;
const LIKELY_WRONG_FILE = ["empty", "encoding", "json", "kind"];

/** Draws the way to a place in a game. */
export type ShowPlace = (place: Place) => ComponentChildren;

/** Until there is a verdict. */
export function CheckProgress({ verification: { state, stop, again } }: { verification: Verification }) {
  if (state.stage === "done") return null;
  if (state.stage === "failed" && state.error instanceof Unreadable) {
    const values = { line: state.error.line, size: LARGEST_FILE / 2 ** 20 };
    return (
      <>
        <Alert>{tIfKnown(`verdict.unreadable.${state.error.why}`, values)}</Alert>
        {LIKELY_WRONG_FILE.includes(state.error.why) && <p>{t("verdict.whichFile")}</p>}
      </>
    );
  }
  const running = state.stage === "downloading" || state.stage === "checking";
  return (
    <>
      <p role="status">
        {t(`verdict.stage.${state.stage}`)} {state.stage === "failed" && explain(state.error)}
      </p>
      {running && (
        <progress class="check-progress" aria-label={t(`verdict.stage.${state.stage}`)} value={state.share} />
      )}
      <Button label={t(running ? "verdict.stop" : "common.tryAgain")} onClick={running ? stop : again} />
    </>
  );
}

export function Headline({ tone, text }: { tone: "pass" | "open" | "bad"; text: string }) {
  return (
    <p class={{ pass: "", open: "hint", bad: "refusal" }[tone]}>
      {tone !== "open" && <Icon name={tone === "bad" ? "cross" : "tick"} />} <b>{text}</b>
    </p>
  );
}

export function Statements({ said, show }: { said: Parts["word"]; show: ShowPlace }) {
  const statements = said.flatMap((one): Statement[] => (one ? [typeof one === "string" ? { text: one } : one] : []));
  return (
    <ul class="statements">
      {statements.map(({ text, place }, index) => (
        <li key={index}>
          {text} {place && show(place)}
        </li>
      ))}
    </ul>
  );
}

/** The fingerprint that the reader types, and how it compares with the keys of the file's host. */
export function useTypedKey(hostKeys: Set<unknown> = new Set()) {
  const [typed, setTyped] = useState("");
  const digits = typed.toLowerCase().replace(/[\s:-]/g, "");
  const mistyped = /[^0-9a-f]/.test(digits);
  const whole = !mistyped && digits.length >= FINGERPRINT_DIGITS;
  const same = whole && [...hostKeys].some((key) => String(key).startsWith(digits));
  return { typed, setTyped, count: digits.length, mistyped, same, differs: whole && !same };
}

type TypedKey = ReturnType<typeof useTypedKey>;

function Comparison({ count, mistyped, same, differs }: TypedKey) {
  if (same) return <Headline tone="pass" text={t("verdict.sameKey")} />;
  if (differs) return <Headline tone="bad" text={t("verdict.otherKey")} />;
  if (mistyped) return <p class="hint">{t("verdict.keyMistyped")}</p>;
  return count ? <p class="faint">{t("verdict.keyUnfinished", { total: FINGERPRINT_DIGITS })}</p> : null;
}

/** Adds what is known of who sealed the file, which the reader can settle by typing a fingerprint. */
export function VerdictParts(props: {
  parts: Parts;
  done: Done;
  sealed: { key: string; hostKeys: Set<unknown> };
  typedKey: TypedKey;
  show: ShowPlace;
}) {
  const { parts, done, sealed, typedKey, show } = props;
  const { typed, setTyped, same } = typedKey;
  const { keptHostKey } = done.outcome.held;
  const kept = sealed.hostKeys.has(keptHostKey);
  const changed =
    !kept && keptHostKey !== null && t("verdict.word.host_key_changed", { fingerprint: fingerprint(keptHostKey) });
  const all: Parts = {
    proved: [same && t("verdict.proved.host_key_given"), kept && t("verdict.proved.host_key_kept"), ...parts.proved],
    word: [changed, ...parts.word],
    unchecked: [...parts.unchecked, !same && !kept && t("verdict.unchecked.host_key")],
  };
  return (
    <div class="verdict">
      {done.host && !sealed.hostKeys.has(done.host.key) && !same && (
        <Headline tone="open" text={t("verdict.otherHost")} />
      )}
      {changed && <Headline tone="bad" text={t("verdict.hostChanged")} />}
      {(["proved", "word", "unchecked"] as const).map((part) => (
        <details key={part}>
          <summary>
            {t(`verdict.part.${part}`)} ({all[part].filter(Boolean).length})
          </summary>
          <Statements said={all[part]} show={show} />
        </details>
      ))}
      <details>
        <summary>{t("verdict.compare")}</summary>
        <div class="stack">
          <p>{t("verdict.compareNote")}</p>
          <code>{fingerprint(sealed.key)}</code>
          <Field
            label={t("verdict.yourFingerprint")}
            value={typed}
            maxLength={100}
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <div role="status">
            <Comparison {...typedKey} />
          </div>
        </div>
      </details>
    </div>
  );
}

export function FullCheck({ state }: { state: Verification["state"] }) {
  const file = state.stage === "done" ? state.file : null;
  const name = file instanceof File && /^\w[\w.-]*$/.test(file.name) ? file.name : "FILE";
  const hasKey = state.stage === "done" && state.outcome.held.keptHostKey !== null;
  return (
    <p class="faint">
      {t("verdict.fullCheck")} <code>{`fairtable verify ${name}${hasKey ? "" : " --key KEY"}`}</code>
      {!hasKey && <span class="key-note">{t("verdict.keyNote")}</span>}
    </p>
  );
}
