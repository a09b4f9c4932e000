import { useState } from "preact/hooks";
import type { Me } from "../../api";
import { Card, Field, type Fields, Form, renameMe } from "../../components";
import { t } from "../../i18n";

export function OwnName({ player }: { player: Me }) {
  const [changed, setChanged] = useState(false);
  async function change({ name = "" }: Fields) {
    setChanged(false);
    await renameMe(name);
    setChanged(true);
  }
  return (
    <Card title={t("account.changeName")}>
      <Form submit={t("account.saveName")} onSubmit={change}>
        <Field
          label={t("common.yourName")}
          note={t("account.nameNote")}
          name="name"
          autocomplete="nickname"
          maxLength={64}
          key={player.name}
          defaultValue={player.unnamed ? "" : player.name}
        />
      </Form>
      <p role="status">{changed && t("account.nameChanged")}</p>
    </Card>
  );
}
