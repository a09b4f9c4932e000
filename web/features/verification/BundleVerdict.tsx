import { Card, useRows } from "../../components";
import { dotted, t } from "../../i18n";
import { bundleParts, cannotCheck, describeFault, type Place, warnings } from "./statements";
import type { Done } from "./useVerification";
import { FullCheck, Headline, type ShowPlace, Statements, useTypedKey, VerdictParts } from "./Verdict";
import type { BundledGame } from "./verifyBundle";
import type { BundleOutcome } from "./verifyFile";

/** `open` draws the way to a place in one of its games, under a label. */
export function BundleVerdict(props: {
  done: Done<BundleOutcome>;
  open(place: Place, label: string): ReturnType<ShowPlace>;
}) {
  const { done, open } = props;
  const { checked, fault, games } = done.outcome;
  const show: ShowPlace = (place) => open(place, t("verdict.show"));
  const [parts, warned] = [checked && bundleParts(checked, games.length), warnings(checked?.own ?? [])];
  parts?.word.unshift(...warned);
  const typedKey = useTypedKey(checked?.hostKeys);
  const faulty = games.find(({ id }) => id === fault?.match);
  const inOrder = [...games].sort((a, b) => (a.round ?? Infinity) - (b.round ?? Infinity));
  const { rows, search, more } = useRows(inOrder, labelOf);
  return (
    <>
      <Card title={t("verdict.title")}>
        <div class="stack" role={fault || warned.length ? "alert" : "status"}>
          {fault ? (
            <Headline tone="bad" text={describeFault(fault, true)} />
          ) : typedKey.differs ? (
            <Headline tone="bad" text={t("verdict.headline.otherKey")} />
          ) : warned.length ? (
            <>
              <Headline tone="bad" text={t("verdict.headline.notOwn")} />
              <Statements said={warned} show={show} />
              <p>{t("verdict.notOwnAdvice")}</p>
            </>
          ) : checked.unknown ? (
            <Headline tone="open" text={cannotCheck(checked.unknown)} />
          ) : (
            <Headline tone="pass" text={t("verdict.headline.tournament")} />
          )}
        </div>
        {fault && faulty && <p>{open({ match: faulty.id, seq: fault.seq }, t("verdict.openFaulty"))}</p>}
        {checked && parts && (
          <VerdictParts parts={parts} done={done} sealed={checked} typedKey={typedKey} show={show} />
        )}
        <p>{t("verdict.leftToCommand")}</p>
        <FullCheck state={done} />
      </Card>
      {games.length > 0 && (
        <Card title={t(fault ? "verdict.gamesRead" : "verdict.games", { count: games.length })}>
          {search}
          <ul class="statements">
            {rows.map((game) => (
              <li key={game.id}>{open({ match: game.id, seq: 1 }, labelOf(game))}</li>
            ))}
          </ul>
          {more}
        </Card>
      )}
    </>
  );
}

const labelOf = ({ id, round, names }: BundledGame): string =>
  dotted(round !== null && t("tournament.roundNumber", { number: round }), names.join(" – ") || id);
