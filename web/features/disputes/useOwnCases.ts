import { useEffect } from "preact/hooks";
import { type Cases, myCalls, useQuery } from "../../api";

/** A list of the reader's cases. It is fetched again whenever the live connection has news of one. */
export function useOwnCases(route: string | null, every?: number) {
  const query = useQuery<Cases>(route, every);
  const news = myCalls.use().calls.flatMap((call) => (call.kind === "case" ? [call.id] : []));
  // As a clean-up it runs at each change, but not at first.
  useEffect(() => query.refresh, [news.join()]);
  return query;
}
