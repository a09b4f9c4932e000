import { me } from "../../api";
import { ActionButton } from "../../components";
import { t } from "../../i18n";
import { navigate } from "../../router";
import type { LiveTournament } from "./useTournament";

async function leaveStaff(tournament: LiveTournament) {
  await tournament.send(`staff/${me.get()?.id}`, undefined, "DELETE");
  navigate(`/t/${tournament.id}`);
}

export function StaffInvitation({ tournament }: { tournament: LiveTournament }) {
  const { role, invited } = tournament.you ?? {};
  if (!role || !invited) return null;
  return (
    <section class="card next unprinted" aria-label={t("staff.invitation")}>
      <div>
        <h2>{t("staff.invitation")}</h2>
        <p>{t(`staff.invitedAs.${role}`)}</p>
      </div>
      <div class="row">
        <ActionButton label={t("staff.accept")} tone="primary" run={() => tournament.send("staff/accept")} />
        <ActionButton label={t("staff.decline")} run={() => leaveStaff(tournament)} />
      </div>
    </section>
  );
}

/** For anyone on the staff but the organiser. */
export function StepDown({ tournament }: { tournament: LiveTournament }) {
  const own = tournament.staff.find((member) => member.id === me.get()?.id);
  if (!own?.accepted || own.founder) return null;
  return (
    <div class="row unprinted">
      <ActionButton
        label={t("staff.stepDown")}
        warning={t("staff.stepDownWarning")}
        run={() => leaveStaff(tournament)}
      />
    </div>
  );
}
