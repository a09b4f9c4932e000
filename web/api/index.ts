export * from "./request";
export * from "./seats";
export * from "./session";
export * from "./shapes";
export * from "./useFrames";
export * from "./useQuery";
