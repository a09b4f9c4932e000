import { type Profile, site, type Tournament, useQuery } from "../../api";

/** On a site that is closed to guests, only the personal links of an approved organiser or an admin still make them. */
export function useLinksAdmitGuests({ staff }: Tournament): boolean {
  const founder = site.use().guests_open ? undefined : staff.find((member) => member.founder);
  const { answer } = useQuery<Profile>(founder ? `players/${founder.id}` : null);
  return !answer || answer.roles.some((role) => role === "admin" || role === "organiser");
}
