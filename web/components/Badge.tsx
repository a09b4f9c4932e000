/** The `status` chooses its colour. */
export const Badge = ({ status, label }: { status: string; label: string }) => (
  <span class="badge" data-status={status}>
    {label}
  </span>
);
