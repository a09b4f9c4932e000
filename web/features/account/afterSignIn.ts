import { isSlow, type ListedTables, me, request } from "../../api";
import { navigate } from "../../router";

/** Whoever signs in during a game goes back to it, since their clock is running. */
async function landingPage(): Promise<string> {
  const own = await request<ListedTables>("GET", "me/matches").catch(() => null);
  const playing = own?.matches.find(({ status, clock }) => status !== "seating" && !isSlow(clock));
  if (playing) return `/m/${playing.id}`;
  return own?.matches.some(({ clock }) => isSlow(clock)) ? "/" : `/p/${me.get()?.id}`;
}

/** To the page that sent them here, if one did. */
export async function continueAfterSignIn(): Promise<void> {
  const wanted = new URLSearchParams(location.search).get("then") ?? "";
  navigate(/^\/\w[\w/-]*$/.test(wanted) ? wanted + location.hash : await landingPage());
}
