import { useState } from "preact/hooks";
import { me, Problem } from "../../../api";
import { ActionButton, Card, Field, type Fields, Form, RadioGroup } from "../../../components";
import { t } from "../../../i18n";
import type { Role } from "../tournament";
import type { LiveTournament } from "../useTournament";

export function Staff({ tournament }: { tournament: LiveTournament }) {
  const [role, setRole] = useState<Role>("arbiter");
  async function appoint(fields: Fields, form: HTMLFormElement) {
    const username = fields.username?.trim();
    if (!username) throw new Problem({ code: "bad_username" });
    await tournament.send("staff", { username, role });
    (form.elements.namedItem("username") as HTMLInputElement).value = "";
  }
  return (
    <Card title={t("common.staff")}>
      {tournament.staff.map((member) => (
        <div key={member.id} class="row spread">
          <span>
            <bdi>{member.name}</bdi> <span class="badge">{t(`tournament.role.${member.role}`)}</span>{" "}
            {!member.accepted && <span class="faint">{t("staff.notAccepted")}</span>}
          </span>
          {!member.founder && member.id !== me.get()?.id && (
            <ActionButton
              label={t("staff.remove")}
              warning={t("staff.removeWarning", { name: member.name })}
              run={() => tournament.send(`staff/${member.id}`, undefined, "DELETE")}
            />
          )}
        </div>
      ))}
      <Form submit={t("staff.appoint")} onSubmit={appoint}>
        <Field
          label={t("staff.theirUsername")}
          name="username"
          autocomplete="off"
          autocapitalize="none"
          maxLength={30}
        />
        <RadioGroup
          label={t("staff.role")}
          options={(["arbiter", "director", "commentator"] as const).map((one) => [one, t(`tournament.role.${one}`)])}
          value={role}
          onChange={setRole}
        />
        <p class="faint">{t("staff.rolesNote")}</p>
      </Form>
    </Card>
  );
}
