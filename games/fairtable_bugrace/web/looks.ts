export const SPECIES = ["ladybird", "stag", "bee", "ant"] as const;
export type Species = (typeof SPECIES)[number];

export interface Look {
  id: string;
  species: Species;
  robot: boolean;
}

export const LOOKS: Look[] = [false, true].flatMap((robot) =>
  SPECIES.map((species) => ({ id: robot ? `robot-${species}` : species, species, robot })),
);

export const lookOf = (seat: number, id?: string | null): Look =>
  LOOKS.find((look) => look.id === id) ?? (LOOKS[seat % SPECIES.length] as Look);

export const SCENERIES = ["glade", "station"] as const;
export type Scenery = (typeof SCENERIES)[number];

export const sceneryOf = (id?: string | null): Scenery => (id === "station" ? "station" : "glade");
