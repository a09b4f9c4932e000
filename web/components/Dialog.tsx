import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Form } from "./forms";

/** Open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function Dialog(props: { title: string; roomy?: boolean; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={props.roomy ? "card roomy" : "card"} aria-labelledby={heading} onCancel={props.onClose}>
      <div class="stack">
        <h2 id={heading}>{props.title}</h2>
        {props.children}
      </div>
    </dialog>
  );
}

/** A dialog that is one form. Cancelling the form closes it. */
export function FormDialog({
  title,
  onClose,
  ...form
}: { title: string; onClose(): void } & ComponentProps<typeof Form>) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onCancel={onClose} {...form} />
    </Dialog>
  );
}
