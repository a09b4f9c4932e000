import { useEffect } from "preact/hooks";
import { site, siteName } from "./api/site";
import { createStore } from "./store";

export const path = createStore(location.pathname);
export const query = createStore(location.search);
path.watch(() => query.set(location.search));

export function navigate(to: string, replace = false): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.set(location.pathname);
  scrollTo(0, 0);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  document.querySelector("main")?.focus({ preventScroll: true });
}

/** Ordinary links then move between pages without a reload. */
export function followLinks(): void {
  addEventListener("popstate", () => path.set(location.pathname));
  addEventListener("click", (click) => {
    const link = (click.target as Element).closest("a");
    const plain = !(click.ctrlKey || click.metaKey || click.shiftKey || click.altKey || click.defaultPrevented);
    const ours = link?.origin === location.origin && !link.hasAttribute("download") && !link.target;
    if (link && plain && ours && !link.getAttribute("href")?.startsWith("#")) {
      click.preventDefault();
      navigate(link.pathname + link.search + link.hash);
    }
  });
}

const pageTitle = createStore<string[]>([]);
/** Stands before the page's own title, so that it shows in a tab that is not in front. */
export const titleNotice = createStore("");

for (const part of [pageTitle, titleNotice, site])
  part.watch(() => {
    const [notice, page] = [titleNotice.get(), [...pageTitle.get(), siteName()].join(" · ")];
    // A dot marks what cannot wait, and mere news must not push it out of a narrow tab.
    document.title = notice && (notice.startsWith("●") || !page.startsWith("●")) ? `${notice} · ${page}` : page;
  });

export function useTitle(...parts: (string | false | null | undefined)[]): void {
  const title = parts.filter((part): part is string => Boolean(part));
  useEffect(() => pageTitle.set(title), [title.join()]);
}
