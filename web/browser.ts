import { useEffect } from "preact/hooks";

/** The listener is the one given when `inputs` last changed. */
export function useWindowEvent(type: keyof WindowEventMap, listener: () => void, inputs: unknown[] = []): void {
  useEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, inputs);
}

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
