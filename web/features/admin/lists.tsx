import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../../api";
import { Button, ErrorMessage } from "../../components";
import { t } from "../../i18n";

const TYPING_PAUSE = 300;

/** The text as it was when typing last paused. */
export function useAfterTyping(typed: string): string {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}

/** The items of a list: one page of it, and the pages after it once they are asked for. */
export function Pages<Page extends { next: string | null }>(props: {
  route(cursor: string): string;
  cursor?: string;
  rows(page: Page): VNode[];
  /** What to say if no page has a row. */
  empty: string;
}) {
  const { answer, error } = useQuery<Page>(props.route(encodeURIComponent(props.cursor ?? "")));
  const [more, setMore] = useState(false);
  if (!answer) return <li class="faint">{error ? <ErrorMessage error={error} /> : t("common.loading")}</li>;
  const rows = props.rows(answer);
  const empty = rows.length ? "" : props.empty;
  return (
    <>
      {rows}
      {!answer.next ? (
        empty && <li class="faint">{empty}</li>
      ) : more || !rows.length ? (
        <Pages {...props} cursor={answer.next} empty={empty} />
      ) : (
        <li>
          <Button label={t("tournament.showMore")} onClick={() => setMore(true)} />
        </li>
      )}
    </>
  );
}
