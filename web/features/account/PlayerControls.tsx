import { loadSession, me, type Profile, type Role, request } from "../../api";
import { ActionButton, Badge, Card, isBot, isHouse } from "../../components";
import { t } from "../../i18n";
import { Moderation } from "./Moderation";

export const ROLES: Role[] = ["admin", "arbiter", "organiser"];

interface Props {
  player: Profile;
  onChange(): void;
}

/** What an admin can do to a player, on the profile and on the admin page. */
export function PlayerControls({ player, onChange }: Props) {
  if (isHouse(player.id)) return null;
  return (
    <>
      {player.username && !isBot(player.id) && (
        <Card title={t("profile.siteRoles")}>
          {ROLES.map((role) => (
            <RoleRow key={role} player={player} siteRole={role} onChange={onChange} />
          ))}
        </Card>
      )}
      <Moderation player={player} own={player.id === me.get()?.id} onChange={onChange} />
    </>
  );
}

function RoleRow({ player, siteRole: role, onChange }: Props & { siteRole: Role }) {
  const [held, own] = [player.roles.includes(role), player.id === me.get()?.id];
  const words = { name: player.name, role: t(`profile.role.${role}`) };
  const taking = own && role === "admin" ? t("roles.ownWarning") : t("roles.takeWarning", words);
  async function change() {
    await request(held ? "DELETE" : "PUT", `players/${player.id}/roles/${role}`);
    onChange();
    if (own) await loadSession();
  }
  return (
    <fieldset class="row role" aria-label={words.role}>
      <div>
        <strong>{words.role}</strong> {held && <Badge status="ready" label={t("roles.held")} />}
        <p class="faint">{t(`roles.about.${role}`)}</p>
      </div>
      <ActionButton
        label={t(held ? "roles.take" : "roles.give")}
        warning={held ? taking : t("roles.giveWarning", words)}
        run={change}
      >
        {role === "admin" && !held && <p class="hint">{t("roles.adminWarning")}</p>}
      </ActionButton>
    </fieldset>
  );
}
