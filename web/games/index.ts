export * from "./descriptions";
export type * from "./game";
export * from "./useGame";
