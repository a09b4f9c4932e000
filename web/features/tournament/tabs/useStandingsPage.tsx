import { useEffect, useRef, useState } from "preact/hooks";
import type { StandingsPage, Tournament } from "../../../api";
import { Button, FindPlayer, Select, usePrinting } from "../../../components";
import { t } from "../../../i18n";
import { useTournamentQuery } from "../useTournament";

const ROWS = 50;
const TYPING_PAUSE = 200;

/** The page of the standings that the reader has chosen, or all of them for the printer, and the controls to choose. */
export function useStandingsPage(tournament: Tournament, cells: boolean, byGroup: boolean, stage: number) {
  const [typed, setTyped] = useState("");
  const [{ name, offset }, setPlace] = useState({ name: "", offset: 0 });
  const [category, setCategory] = useState("");
  const printing = usePrinting();
  const chosen = printing ? { limit: `${tournament.entrants}` } : { offset: `${offset}`, limit: `${ROWS}`, name };
  const kind = {
    cells: `${cells}`,
    ...(category ? { category } : byGroup && { by_group: "true" }),
    ...(stage > 0 && { stage: `${stage}` }),
  };
  const query = new URLSearchParams({ ...chosen, ...kind } as Record<string, string>);
  const { answer, error } = useTournamentQuery<StandingsPage>(tournament, "standings/page", `${query}`);
  const top = useRef<HTMLDivElement>(null);
  const [found, own] = [answer?.found ?? 0, answer?.own];
  const last = Math.max(0, found - 1 - ((found - 1) % ROWS));

  useEffect(() => {
    if (typed === name) return;
    const timer = setTimeout(() => setPlace({ name: typed, offset: 0 }), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed, name]);
  // The field can shrink under a reader who is on its last page.
  useEffect(() => {
    if (answer && offset > last) setPlace({ name, offset: last });
    if (answer && !answer.categories?.includes(category)) setCategory("");
  }, [answer]);

  const turnTo = (to: number) => () => to >= 0 && to <= last && setPlace({ name, offset: to });
  function showOwn() {
    const index = (own?.line ?? 1) - 1;
    setTyped("");
    setPlace({ name: "", offset: index - (index % ROWS) });
    // This button is about to go.
    top.current?.focus();
  }
  const ownIsElsewhere = own && !category && !answer?.rows.some((row) => row.number === own.number);
  const search = <FindPlayer among={answer?.total ?? 0} sought={typed} onChange={setTyped} />;
  const categories = answer?.categories ?? [];
  const filter = categories.length > 0 && (
    <div class="unprinted">
      <Select
        label={t("teams.category")}
        quiet
        options={["", ...categories].map((one) => [one, one || t("teams.allCategories")])}
        value={category}
        onChange={(one) => {
          setCategory(one);
          setPlace({ name, offset: 0 });
        }}
      />
    </div>
  );
  // A disabled button would drop the keyboard's focus.
  const pages = answer && (answer.rows.length < found || name !== "") && (
    <nav class="row pages" aria-label={t("standings.pages")}>
      <div ref={top} tabIndex={-1} role="status" class="faint">
        {found
          ? t("standings.rowsShown", { first: offset + 1, last: Math.min(found, offset + ROWS), total: found })
          : t("common.nobodyHasThatName")}
      </div>
      {found > ROWS && (
        <div class="row unprinted">
          <Button label={t("standings.previous")} aria-disabled={offset === 0} onClick={turnTo(offset - ROWS)} />
          <Button label={t("standings.next")} aria-disabled={offset >= last} onClick={turnTo(offset + ROWS)} />
        </div>
      )}
      {ownIsElsewhere && <Button label={t("standings.myPage")} tone="unprinted" onClick={showOwn} />}
    </nav>
  );
  return { answer, error, search, pages, offset, category, filter };
}
