import { type GameRules, useQuery } from "../../api";
import { LoadingOrError } from "../../components";
import { FormattedText } from "../../features/tournament/page/FormattedText";
import { language, listed, t } from "../../i18n";
import { clockName } from "../../i18n/format";
import type { GameDescription } from "../descriptions";

/** The rules that the game's package brings, or else what the site knows of it. Then how its table is used. */
export function Rules({ game }: { game: GameDescription }) {
  const written = Object.keys(game.info.files.rules).length > 0;
  const { answer, error } = useQuery<GameRules>(written ? `games/${game.id}/rules?lang=${language()}` : null);
  if (written && !answer) return <LoadingOrError error={error} />;
  return (
    <>
      {answer ? (
        <div lang={answer.language}>
          <FormattedText nodes={answer.text} />
        </div>
      ) : (
        <Facts game={game} />
      )}
      {!game.info.files.board && (
        <>
          <h2>{t("plain.rules.howToMove")}</h2>
          <p>{t(game.info.layout ? "plain.rules.withLayout" : "plain.rules.withButtons")}</p>
        </>
      )}
    </>
  );
}

const Facts = ({ game }: { game: GameDescription }) => (
  <>
    {game.tagline() && <p>{game.tagline()}</p>}
    <ul>
      <li>{t("plain.rules.players", { counts: game.seats.join(", ") })}</li>
      {game.modes().length > 0 && (
        <li>{t("plain.rules.modes", { modes: listed(game.modes().map(({ name }) => name)) })}</li>
      )}
      <li>{t("plain.rules.clocks", { clocks: listed(game.clocks.map(clockName)) })}</li>
      {game.hasHands && <li>{t("plain.rules.secrets")}</li>}
    </ul>
    <p>{t("plain.rules.unwritten")}</p>
  </>
);
