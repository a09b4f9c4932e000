// The first of two quick taps can put another control under the finger, such as a dialog's "Yes".

const DOUBLE_TAP = 350;
const CONTROLS = "button, a";

/** Drops the second click of a double click or tap, if it lands on a control that the first did not see. */
export function ignoreStrayDoubleTaps(): void {
  let touch = false;
  let last: { at: number; x: number; y: number; control: Element | null; label: unknown } | undefined;

  function check(click: MouseEvent) {
    // A click made with a key, or by a script, has no count.
    if (!click.detail) return;
    const control = (click.target as Element).closest(CONTROLS);
    const label = control?.textContent;
    // Safari does not count taps.
    const second = click.detail > 1 || (touch && last && click.timeStamp - last.at < DOUBLE_TAP);
    const changed = last && (control !== last.control || label !== last.label);
    if (second && changed && last && control?.contains(document.elementFromPoint(last.x, last.y))) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = { at: click.timeStamp, x: click.clientX, y: click.clientY, control, label };
    }
  }

  addEventListener("click", check, true);
  addEventListener(
    "pointerdown",
    (press) => {
      touch = press.pointerType === "touch";
    },
    true,
  );
}
