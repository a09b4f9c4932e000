/** The seats from first place to last, or in their own order while there are no places. */
export const inOrderOfPlace = (seats: unknown[], places: number[] | null): number[] =>
  [...seats.keys()].sort((one, other) => (places?.[one] ?? 0) - (places?.[other] ?? 0));
