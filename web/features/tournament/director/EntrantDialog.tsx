import { type Entrant, Problem } from "../../../api";
import { ActionButton, Button, CopyLink, Dialog, Field, type Fields, Form } from "../../../components";
import { t } from "../../../i18n";
import { Byes } from "../MyStatus";
import { isLive, isOneWay, traits } from "../tournament";
import type { LiveTournament } from "../useTournament";

export function EntrantDialog(props: { tournament: LiveTournament; entrant: Entrant; onClose(): void }) {
  const { tournament, entrant, onClose } = props;
  const { status } = entrant;
  const route = `entrants/${entrant.number}`;
  const action = (name: string) => () => tournament.send(`${route}/${name}`);
  const out = status === "withdrawn" || status === "disqualified";
  const cost = isOneWay(tournament)
    ? t("director.withdrawForGood")
    : tournament.status === "running" && traits(tournament).all_play_all && t("director.withdrawForfeits");

  async function correct({ name, rating = "" }: Fields) {
    if (!/^\d{0,4}$/.test(rating.trim())) throw new Problem({ code: "bad_rating" });
    await tournament.send(route, { name, rating: rating.trim() ? Number(rating) : null }, "PUT");
    onClose();
  }

  return (
    <Dialog title={entrant.name} onClose={onClose}>
      <div class="row spread">
        <span class="badge" data-status={status} role="status">
          {t(`entrant.status.${status}`)}
        </span>
        <Button label={t("tournament.close")} onClick={onClose} />
      </div>
      {entrant.link && <CopyLink label={t("common.personalLink")} to={`/t/${tournament.id}/join#${entrant.link}`} />}
      <div class="row">
        {status === "entered" && <ActionButton label={t("director.checkIn")} tone="primary" run={action("check-in")} />}
        {out && !isOneWay(tournament) && <ActionButton label={t("director.reinstate")} run={action("reinstate")} />}
        {!out && isLive(tournament) && (
          <ActionButton label={t("director.withdraw")} warning={cost} run={action("withdraw")} />
        )}
        {isLive(tournament) && (
          <ActionButton label={t("director.makeNewLink")} warning={t("director.newLinkWarning")} run={action("link")} />
        )}
        {status !== "disqualified" && (
          <ActionButton
            label={t("director.disqualify")}
            tone="danger"
            warning={isOneWay(tournament) ? t("director.withdrawForGood") : t("director.disqualifyWarning")}
            needsReason
            run={(fields) => tournament.send(`${route}/disqualify`, fields)}
          />
        )}
      </div>
      {!out && isLive(tournament) && <Byes tournament={tournament} entrant={entrant} />}
      <details>
        <summary>{t("director.correctDetails")}</summary>
        <Form submit={t("tournament.save")} onSubmit={correct}>
          <Field label={t("common.name")} name="name" defaultValue={entrant.name} maxLength={64} />
          <Field
            label={t("common.rating")}
            name="rating"
            inputMode="numeric"
            defaultValue={`${entrant.rating ?? ""}`}
          />
        </Form>
      </details>
    </Dialog>
  );
}
