import { useState } from "preact/hooks";
import { type Mailing, type MailingRow, Problem } from "../../api";
import { ActionButton, Button, Checkbox, Field, type Fields, FormDialog } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";

const SENDABLE: MailingRow["status"][] = ["unsent", "sent", "renewed", "failed", "refused"];

interface Props {
  row: MailingRow;
  troubled: boolean;
  setAddress(address: string | null): Promise<unknown>;
  renewLink(): Promise<unknown>;
  send: false | (() => Promise<Mailing>);
}

export function MailingEntry(props: Props) {
  const { row, send } = props;
  const [editing, setEditing] = useState(false);
  async function sendOne() {
    const after = send && (await send()).rows.find(({ number }) => number === row.number);
    if (after && row.status === "sent" && after.status === "sent") throw new Problem({ code: "mailed_just_now" });
  }
  return (
    <li>
      <div>
        <b>
          <bdi>{row.name}</bdi>
        </b>
        <bdi>{row.address}</bdi>
        <span class={props.troubled ? "troubled" : "faint"}>
          {dotted(
            t(`mailing.status.${row.status}`),
            row.status === "sent" && dateOf(row.sent_at ?? 0),
            row.opened && t("mailing.opened"),
          )}
        </span>
      </div>
      <div class="row">
        <Button label={t(row.address ? "email.change" : "email.add")} onClick={() => setEditing(true)} />
        {send && SENDABLE.includes(row.status) && (
          <ActionButton label={t(row.status === "unsent" ? "mailing.send" : "email.resend")} run={sendOne} />
        )}
      </div>
      {editing && <AddressDialog {...props} onClose={() => setEditing(false)} />}
    </li>
  );
}

function AddressDialog({ row, setAddress, renewLink, onClose }: Props & { onClose(): void }) {
  const wentOut = row.status === "sent" || row.status === "queued";
  // Whoever has opened the link would lose their entry, and may be the right person.
  const [renew, setRenew] = useState(wentOut && !row.opened);
  async function save({ address = "" }: Fields) {
    await setAddress(address.trim() || null);
    if (renew && address.trim() !== row.address) await renewLink();
    onClose();
  }
  return (
    <FormDialog title={row.name} submit={t("tournament.save")} onSubmit={save} onClose={onClose}>
      <Field
        label={t("email.address")}
        note={t("mailing.emptyErases")}
        name="address"
        inputMode="email"
        autocomplete="off"
        autocapitalize="none"
        maxLength={320}
        defaultValue={row.address ?? ""}
      />
      {wentOut && <Checkbox label={t("mailing.renewToo")} checked={renew} onChange={setRenew} />}
    </FormDialog>
  );
}
