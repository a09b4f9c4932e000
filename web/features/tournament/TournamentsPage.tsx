import { ErrorMessage, LinkButton } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { TournamentList, useTournamentLists } from "./TournamentList";
import { isLive } from "./tournament";

export function TournamentsPage() {
  const { mine, others, error } = useTournamentLists(100);
  useTitle(t("common.tournaments"));
  return (
    <div class="stack reading">
      <div class="row spread">
        <h1>{t("common.tournaments")}</h1>
        <LinkButton label={t("tournament.newTournament")} tone="primary" href="/t/new" />
      </div>
      <ErrorMessage error={error} />
      <TournamentList title={t("common.yourTournaments")} tournaments={mine} />
      <TournamentList
        title={t("tournament.nowAndSoon")}
        tournaments={others?.filter(isLive)}
        empty={t("tournament.nonePlanned")}
      />
      <TournamentList
        title={t("tournament.pastTournaments")}
        tournaments={others?.filter((tournament) => !isLive(tournament))}
      />
    </div>
  );
}
