export const SEARCH_KEYS = [
  "benchmark",
  "judge",
  "view",
  "pair",
  "task",
  "search",
  "entry",
  "field",
  "cell",
] as const;

export type Search = Partial<Record<(typeof SEARCH_KEYS)[number], string>>;

/** All that says what is on screen. It is in the address, so that every view can be linked to. */
export type Place = Search & { projectId: string; benchmark: string };

/** The same benchmark and judge, with only these of the other choices. */
export function pathTo({ projectId, benchmark, judge }: Place, choices: Search): string {
  const chosen: Search = { benchmark, judge, ...choices };
  const search = new URLSearchParams();
  for (const key of SEARCH_KEYS) if (chosen[key]) search.set(key, chosen[key]);
  return `/projects/${projectId}/leaderboard?${search.toString()}`;
}

export function apiPath({ projectId, benchmark }: Place, rest = ""): string {
  return `/projects/${projectId}/leaderboards/${encodeURIComponent(benchmark)}${rest}`;
}
