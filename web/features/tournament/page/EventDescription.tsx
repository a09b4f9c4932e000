import { type EventPage, type FormattedTexts, me, request, type Tournament, useQuery } from "../../../api";
import { ActionButton, Card, LinkButton, LoadingOrError } from "../../../components";
import { t } from "../../../i18n";
import { directs } from "../tournament";
import { FormattedText } from "./FormattedText";
import { Schedule } from "./Schedule";

const NOTHING: FormattedTexts = { description: [], prizes: [], schedule: [], contact: [] };

/** What the directors wrote. It is fetched only while it is shown, and again only when they change it. */
export function EventDescription({ tournament }: { tournament: Tournament }) {
  const route = `tournaments/${tournament.id}/page`;
  const { answer, error } = useQuery<EventPage>(tournament.page && `${route}?tag=${tournament.page.tag}`);
  const moderates = me.use()?.roles.includes("admin") && !directs(tournament);
  if (tournament.page && !answer) return <LoadingOrError error={error} />;
  return (
    <>
      <PageCards texts={answer?.formatted ?? NOTHING} tournament={tournament} />
      {directs(tournament) && (
        <div class="row unprinted">
          <EditPageLink tournament={tournament} />
        </div>
      )}
      {moderates && tournament.page && (
        <div class="row unprinted">
          <ActionButton
            label={t("eventPage.remove")}
            tone="danger"
            warning={t("eventPage.removeWarning")}
            run={() => request("DELETE", route)}
          />
        </div>
      )}
    </>
  );
}

export const EditPageLink = ({ tournament }: { tournament: Tournament }) => (
  <LinkButton label={t(tournament.page ? "eventPage.edit" : "eventPage.write")} href={`/t/${tournament.id}/page`} />
);

export function PageCards({ texts, tournament }: { texts: FormattedTexts; tournament?: Tournament | undefined }) {
  const card = (part: keyof FormattedTexts) =>
    texts[part].length > 0 && (
      <Card title={t(`eventPage.part.${part}`)}>
        <FormattedText nodes={texts[part]} />
      </Card>
    );
  const described = texts.description.length > 0;
  return (
    <div class={`event-cards ${described ? "with-sidebar" : ""}`}>
      {described && (
        <div class="stack">
          {card("description")}
          {card("prizes")}
        </div>
      )}
      <div class="columns">
        {tournament ? <Schedule tournament={tournament} added={texts.schedule} /> : card("schedule")}
        {!described && card("prizes")}
        {card("contact")}
      </div>
    </div>
  );
}
