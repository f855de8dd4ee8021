/** Every two of the list, each two once and in the list's order. */
export function pairsOf<T>(list: readonly T[]): [T, T][] {
  return list.flatMap((first, at) => list.slice(at + 1).map((second): [T, T] => [first, second]));
}
