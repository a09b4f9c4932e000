// Parts and variants of the generated types.

import type * as Api from "./schema";

/** The API leaves `view` and `effects` to each game. */
export type OfGame<Answer, View, Effect> = Omit<Answer, "view" | "effects"> & { view: View; effects: Effect[] };

export type Frame<View = unknown, Effect = unknown> = OfGame<Api.Frame, View, Effect>;
export type Preview<View = unknown, Effect = unknown> = OfGame<Api.Preview, View, Effect>;

/** What a frame and a table in the lobby have in common. */
export type Table = Omit<Api.ListedTable, "created_at" | "creator">;
export type Status = Table["status"];
export type Role = Api.Me["roles"][number];
