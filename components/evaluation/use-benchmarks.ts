import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { BenchmarkView } from "@/lib/pipeline/evaluation/benchmarks";
import type { BenchmarkChoice } from "@/lib/pipeline/evaluation/order";
import type { Split } from "@/lib/pipeline/release/manifest";
import type { ReleaseView } from "@/lib/pipeline/release/stored-release";

export interface BenchmarkOption {
  label: string;
  choice: BenchmarkChoice;
}

function optionsOfRelease({ id: releaseId, summary }: ReleaseView): BenchmarkOption[] {
  const splits = Object.entries(summary.splits?.counts ?? {}).filter(([, { pairs }]) => pairs > 0);
  return [
    {
      label: `Release ${summary.name} (${counted(summary.counts.pairs, "question")})`,
      choice: { releaseId },
    },
    ...splits.map(([split, { pairs }]) => ({
      label: `Release ${summary.name}, ${split} split (${counted(pairs, "question")})`,
      choice: { releaseId, split: split as Split },
    })),
  ];
}

/** All that can be asked: the releases and their splits, and then the QA files. */
export function useBenchmarks(projectId: string): UseQueryResult<BenchmarkOption[]> {
  return useQuery({
    queryKey: projectKey(projectId, "benchmark options"),
    async queryFn() {
      const [releases, benchmarks] = await Promise.all([
        api<ReleaseView[]>("GET", `/projects/${projectId}/releases`),
        api<BenchmarkView[]>("GET", `/projects/${projectId}/benchmarks`),
      ]);
      const files = benchmarks
        .filter(({ releaseId }) => releaseId === null)
        .map(({ id, name, lines }) => ({
          label: `${name} (${counted(lines, "question")})`,
          choice: { benchmarkId: id },
        }));
      return [...releases.flatMap(optionsOfRelease), ...files];
    },
  });
}
