// tsconfig.json stops at ES2022, because the oldest browsers lack `with`, `toSorted` and their kind. They have these two.
interface Array<T> {
  findLast(test: (item: T, index: number) => unknown): T | undefined;
  findLastIndex(test: (item: T, index: number) => unknown): number;
}
