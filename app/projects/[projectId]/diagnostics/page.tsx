import { Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { DiagnosticsScreen } from "@/components/diagnostics/diagnostics-screen";
import { SitePage } from "@/components/shell/site-page";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { listBenchmarks } from "@/lib/pipeline/evaluation/benchmarks";

export const metadata = { title: "Diagnostics" };

export default async function DiagnosticsPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/diagnostics", "seeReports");
  const benchmarks = await listBenchmarks(viewer, project.id);
  const benchmarkId = (await searchValue(props, "benchmark")) ?? benchmarks[0]?.id;

  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Diagnostics"
      intro="What a score leaves unsaid. Intervals are 95%, from resampling clips."
    >
      {benchmarkId ? (
        <DiagnosticsScreen
          place={{ projectId: project.id, benchmarkId, isAdmin: viewer.isAdmin }}
          benchmarks={benchmarks}
          view={await searchValue(props, "view")}
        />
      ) : (
        <div className="card">
          <EmptyState
            icon={Stethoscope}
            title="There is no benchmark yet"
            text="A release or a QA file becomes one when a model is first evaluated on it."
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
