import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ErrorMessage } from "../../../components";

/** A section of a form. It is closed at first, and an `error` opens it. */
export function Fold(props: {
  title: string;
  gist?: string | undefined;
  error?: unknown;
  children: ComponentChildren;
}) {
  const fold = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (!props.error || !fold.current) return;
    fold.current.open = true;
    fold.current.querySelector("summary")?.focus({ preventScroll: true });
    fold.current.scrollIntoView();
  }, [props.error]);
  return (
    <details ref={fold} class="fold">
      <summary>
        <span>{props.title}</span> <span class="faint">{props.gist}</span>
      </summary>
      <div class="stack">
        <ErrorMessage error={props.error} />
        {props.children}
      </div>
    </details>
  );
}
