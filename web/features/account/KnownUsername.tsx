/** Tells a password manager whose password the form holds. It has no name, so it is not sent. */
export const KnownUsername = ({ username }: { username: string }) => (
  <input hidden readOnly autocomplete="username" value={username} />
);
