import { useState } from "preact/hooks";
import { type IssuedSiteInvitation, Problem, request, type SiteInvitations, useQuery } from "../../api";
import { MOST_USES } from "../../api/tournaments.generated";
import { ActionButton, Card, CopyLink, ErrorMessage, Field, type Fields, Form } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";

/** While sign-ups are open, it shows only for as long as an earlier invitation works. */
export function Invitations({ needed }: { needed: boolean }) {
  const { answer, error, refresh } = useQuery<SiteInvitations>("admin/invitations");
  const [made, setMade] = useState<IssuedSiteInvitation>();
  async function make({ label = "", uses = "" }: Fields, form: HTMLFormElement) {
    if (!/^\d+$/.test(uses) || Number(uses) < 1 || Number(uses) > MOST_USES)
      throw new Problem({ code: "bad_invitation_uses", params: { most: `${MOST_USES}` } });
    setMade(await request("POST", "admin/invitations", { label, uses: Number(uses) }));
    form.reset();
    refresh();
  }
  async function revoke(id: string) {
    await request("DELETE", `admin/invitations/${id}`);
    if (made?.id === id) setMade(undefined);
    refresh();
  }
  if (!needed && !answer?.invitations.length) return null;
  return (
    <Card title={t("admin.invitations.title")}>
      <p class="faint">{t("admin.invitations.note")}</p>
      <Form submit={t("admin.invitations.make")} onSubmit={make}>
        <div class="columns">
          <Field label={t("admin.invitations.label")} name="label" autocomplete="off" maxLength={64} />
          <Field label={t("admin.invitations.uses")} name="uses" inputMode="numeric" defaultValue="1" />
        </div>
      </Form>
      <div role="status">{made && <CopyLink label={t("admin.invitations.link")} to={made.path} />}</div>
      <ErrorMessage error={error} />
      <ul class="admin-list">
        {answer?.invitations.map(({ id, label, uses_left, expires_at }) => (
          <li key={id} class="row">
            <div>
              <b>
                <bdi>{label || t("admin.invitations.unlabelled")}</bdi>
              </b>
              <p class="faint">{t("admin.invitations.left", { count: uses_left, until: dateOf(expires_at) })}</p>
            </div>
            <ActionButton
              label={t("admin.invitations.revoke")}
              tone="danger"
              warning={t("admin.invitations.revokeWarning")}
              run={() => revoke(id)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
