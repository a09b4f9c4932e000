// A button often goes once it has acted, and the browser then drops the keyboard's focus on the document.

/** Puts the focus on what has taken the button's place. Never on a control, which a second press would set off. */
export function keepFocusNearby(): void {
  /** The focused button and then its ancestors, each with its place among its siblings. */
  let trail: { element: Element; place: number }[] = [];

  function remember({ target }: FocusEvent) {
    trail = [];
    if (!(target instanceof Element) || !target.matches(":is(.button, [data-click], dialog *):focus-visible")) return;
    for (let element: Element | null = target; element?.parentElement; element = element.parentElement)
      trail.push({ element, place: Array.from(element.parentElement.children).indexOf(element) });
  }

  function restore() {
    if (trail[0]?.element.isConnected !== false || document.activeElement !== document.body) return;
    const depth = trail.findIndex(({ element }) => element.isConnected);
    const around = trail[depth]?.element;
    const successor = around?.children[trail[depth - 1]?.place ?? 0] ?? around?.lastElementChild;
    const shown = successor?.clientHeight && successor.matches(":not(a, button, input, select, textarea, label)");
    const rest = (shown ? successor : around) as HTMLElement | undefined;
    trail = [];
    if (rest && !rest.hasAttribute("tabindex")) {
      rest.tabIndex = -1;
      rest.addEventListener("blur", () => rest.removeAttribute("tabindex"), { once: true });
    }
    rest?.focus({ preventScroll: true });
  }

  addEventListener("focusin", remember);
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
