import { useState } from "preact/hooks";
import { Problem } from "../../../api/shapes";
import { ActionButton } from "../../../components/ActionButton";
import { Field, type Fields, Form, RadioGroup } from "../../../components/forms";
import { phrasebook } from "../../../i18n";
import { names } from "../format";
import type { Role } from "../shapes";
import type { LiveTournament } from "../useTournament";

const words = phrasebook({
  title: ["Staff", "Судейская коллегия"],
  username: ["Their username", "Логин"],
  role: ["Role", "Роль"],
  roles: [
    "A director can do all that you can. An arbiter sees drafts and makes announcements. A commentator sees the hands of finished rounds, if the settings allow it.",
    "Директор может всё то же, что и вы. Арбитр видит черновики и делает объявления. Комментатор видит карты сыгранных раундов, если это разрешено в настройках.",
  ],
  appoint: ["Appoint", "Назначить"],
  remove: ["Remove", "Снять"],
  removed: [
    (name: string) => `${name} will no longer be on the staff.`,
    (name: string) => `${name} больше не будет в судейской коллегии.`,
  ],
});

export function Staff({ tournament }: { tournament: LiveTournament }) {
  const [role, setRole] = useState<Role>("arbiter");
  async function appoint(fields: Fields, form: HTMLFormElement) {
    const username = fields.username?.trim();
    if (!username) throw new Problem({ code: "bad_username" });
    await tournament.send("staff", { username, role });
    (form.elements.namedItem("username") as HTMLInputElement).value = "";
  }
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      {tournament.staff.map((member) => (
        <div key={member.id} class="row spread">
          <span>
            <bdi>{member.name}</bdi> <span class="badge">{names[member.role]}</span>
          </span>
          {!member.founder && (
            <ActionButton
              label={words.remove}
              warning={words.removed(member.name)}
              run={() => tournament.send(`staff/${member.id}`, undefined, "DELETE")}
            />
          )}
        </div>
      ))}
      <Form submit={words.appoint} onSubmit={appoint}>
        <Field label={words.username} name="username" autocomplete="off" autocapitalize="none" maxLength={30} />
        <RadioGroup
          legend={words.role}
          options={(["arbiter", "director", "commentator"] as const).map((one) => [one, names[one]])}
          value={role}
          onChange={setRole}
        />
        <p class="faint">{words.roles}</p>
      </Form>
    </section>
  );
}
