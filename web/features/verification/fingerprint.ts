/** A key's first 32 digits, in groups of four. `fairtable_record.fingerprints` writes it the same way. */
export const fingerprint = (key: string): string => key.slice(0, 32).replace(/.{4}(?!$)/g, "$& ");
