// A search lives in the address, so it can be bookmarked, sent, and gone back to.

import { useState } from "preact/hooks";
import { useWindowEvent } from "../../browser";

// `player` and `tournament` are as they were typed. The two ids say which was chosen, if several have that name.
const NAMES = ["player", "player_id", "game", "tournament", "tournament_id", "result", "since", "until"] as const;
export type Search = Record<(typeof NAMES)[number], string>;

const toParams = (search: Search): URLSearchParams =>
  new URLSearchParams(NAMES.filter((name) => search[name]).map((name) => [name, search[name]]));

export function useSearch(): [Search, (search: Search) => void] {
  const [address, setAddress] = useState(location.search);
  useWindowEvent("popstate", () => setAddress(location.search));
  function change(search: Search) {
    const query = String(toParams(search));
    if (query !== location.search.slice(1)) history.pushState(null, "", `/archive${query && "?"}${query}`);
    setAddress(location.search);
  }
  const given = new URLSearchParams(address);
  return [Object.fromEntries(NAMES.map((name) => [name, given.get(name) ?? ""])) as Search, change];
}

/** For the server, whose days are in UTC while the list shows the reader's own. */
export function queryOf(search: Search): string {
  const moment = (day: string, time: string) => new Date(`${day}T${time}`).toJSON() ?? day;
  const [since, until] = [moment(search.since, "00:00:00"), moment(search.until, "23:59:59.999")];
  return String(
    toParams({
      ...search,
      player_id: "",
      tournament_id: "",
      since: search.since && since,
      until: search.until && until,
    }),
  );
}
