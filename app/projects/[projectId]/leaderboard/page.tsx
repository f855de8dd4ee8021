import { Trophy } from "lucide-react";
import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { LeaderboardScreen } from "@/components/leaderboard/leaderboard-screen";
import { type Search, SEARCH_KEYS } from "@/components/leaderboard/place";
import { SitePage } from "@/components/shell/site-page";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { listBenchmarks } from "@/lib/pipeline/evaluation/benchmarks";

export const metadata = { title: "Leaderboard" };

export default async function LeaderboardPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/leaderboard", "seeReports");
  const benchmarks = await listBenchmarks(viewer, project.id);
  const search: Search = {};
  for (const key of SEARCH_KEYS) {
    const value = await searchValue(props, key);
    if (value) search[key] = value;
  }
  const benchmark = search.benchmark ?? benchmarks[0]?.id;

  return (
    <SitePage viewer={viewer} project={project} title="Leaderboard" intro="How models do on your benchmark.">
      {benchmark ? (
        <LeaderboardScreen benchmarks={benchmarks} place={{ ...search, projectId: project.id, benchmark }} />
      ) : (
        <div className="card">
          <EmptyState
            icon={Trophy}
            title="No model has been evaluated yet"
            text="Run a model on a release or on a QA file, or upload answers that were made elsewhere."
          >
            <ButtonLink variant="primary" href={`/projects/${project.id}/evaluations`}>
              Evaluate a model
            </ButtonLink>
          </EmptyState>
        </div>
      )}
    </SitePage>
  );
}
