import type { OwnEmail } from "../../api";
import { createStore } from "../../store";

/** While the account page shows it. Its other sections depend on it too. */
export const ownEmail = createStore<OwnEmail | undefined>(undefined);

export const takesMail = (own: OwnEmail | undefined): boolean =>
  Boolean(own?.offered && own.address && !own.refused && !own.unsubscribed);
