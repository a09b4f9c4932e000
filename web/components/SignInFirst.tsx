// A site may take no new guests, or no new accounts. Nobody should learn that only after filling in a form.

import type { ComponentChildren } from "preact";
import { me, site } from "../api";
import { t } from "../i18n";
import { path } from "../router";
import { LinkButton } from "./buttons";

export function useMustSignIn(): boolean {
  const [player, { guests_open }] = [me.use(), site.use()];
  return !player && !guests_open;
}

/** To the account page, and then back to `then` or to this page. */
export function SignInButton({ then }: { then?: string }) {
  const [here, { signups_open }] = [path.use(), site.use()];
  const label = t(signups_open ? "common.createOrSignIn" : "common.signIn");
  return <LinkButton label={label} tone="primary" href={`/account?then=${then ?? here}`} />;
}

/** Goes round whatever would make a visitor a guest. Where the site takes none, it shows the way in instead. */
export function SignInFirst({ then, children }: { then?: string; children?: ComponentChildren }) {
  const { signups_open } = site.use();
  if (!useMustSignIn()) return children;
  return (
    <div class="stack start">
      <p>{t(signups_open ? "site.accountNeeded" : "site.membersOnly")}</p>
      <div class="row">
        <SignInButton {...(then && { then })} />
      </div>
    </div>
  );
}
