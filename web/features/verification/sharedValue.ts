/**
 * Values that all tabs share through the browser's storage, which is read every time.
 * If it is blocked, full or cleared, each tab goes on with what it last knew.
 */
export function sharedValue<Value>(kind: string, isWhole: (stored: Value) => boolean) {
  const known = new Map<string, Value>();
  const unsaved = new Set<string>();
  return {
    get(id: string): Value | undefined {
      try {
        const stored = unsaved.has(id) ? null : JSON.parse(localStorage.getItem(`fairtable.${kind}.${id}`) ?? "null");
        if (stored && isWhole(stored)) known.set(id, stored);
      } catch {
        // What this tab knows still stands.
      }
      return known.get(id);
    },
    set(id: string, value: Value): void {
      known.set(id, value);
      try {
        localStorage.setItem(`fairtable.${kind}.${id}`, JSON.stringify(value));
        unsaved.delete(id);
      } catch {
        unsaved.add(id);
      }
    },
  };
}
