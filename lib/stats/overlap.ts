/** What two sets share, over what either has (Jaccard). Two empty sets are the same. */
export function setOverlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = sharedCount(a, b);
  const either = a.size + b.size - shared;
  return either === 0 ? 1 : shared / either;
}

function sharedCount(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const member of a) if (b.has(member)) shared++;
  return shared;
}

/** Passonneau (2006): the overlap counts in full for equal sets, by 2/3 where one holds the other, else by 1/3. */
export function masiDistance(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const overlap = setOverlap(a, b);
  if (overlap === 1) return 0;
  const isNested = sharedCount(a, b) === Math.min(a.size, b.size);
  return 1 - overlap * (isNested ? 2 / 3 : 1 / 3);
}

interface Stretch {
  start: number;
  end: number;
}

/** The time that two stretches share, over the time that either covers. */
export function timeOverlap(a: Stretch, b: Stretch): number {
  if (a.start === b.start && a.end === b.end) return 1;
  const shared = Math.min(a.end, b.end) - Math.max(a.start, b.start);
  return shared <= 0 ? 0 : shared / (Math.max(a.end, b.end) - Math.min(a.start, b.start));
}
