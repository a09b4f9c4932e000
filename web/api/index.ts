export type { Frame, OfGame, Preview, Role, Status, Table } from "./derived";
export * from "./fetchFile";
export * from "./request";
export { Problem } from "./request";
export type * from "./schema";
export * from "./seats";
export * from "./session";
export * from "./useFrames";
export * from "./useQuery";
