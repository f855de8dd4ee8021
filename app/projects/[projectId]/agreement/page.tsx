import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AgreementOverview } from "@/components/agreement/agreement-overview";
import { FieldReport } from "@/components/agreement/field-report";
import { InTermsOf } from "@/components/agreement/terms";
import { SitePage } from "@/components/shell/site-page";
import { type AgreementFilter, filterSchema } from "@/lib/pipeline/agreement/study";
import { procedureOf } from "@/lib/pipeline/procedure";

export const metadata = { title: "Agreement" };

/** A part that cannot be read is dropped, and the others still apply. */
async function filterIn(props: SearchProps): Promise<AgreementFilter> {
  const { withoutPilot, guidelinesFrom, pairing } = filterSchema.shape;
  return {
    withoutPilot: withoutPilot.safeParse(await searchValue(props, "withoutPilot")).data,
    guidelinesFrom: guidelinesFrom.safeParse(await searchValue(props, "guidelinesFrom")).data,
    pairing: pairing.safeParse(await searchValue(props, "pairing")).data,
  };
}

export default async function AgreementPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/agreement", "seeReports");
  const place = { projectId: project.id, filter: await filterIn(props) };
  const [field, row, column] = await Promise.all(
    ["field", "row", "column"].map((name) => searchValue(props, name)),
  );
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Agreement"
      intro={`How far people gave the same answers${procedureOf(project).isAdjudicated ? ", before any review" : ""}.`}
    >
      <InTermsOf protocol={project.protocol}>
        {field ? (
          <FieldReport {...place} fieldKey={field} cell={row && column ? { row, column } : undefined} />
        ) : (
          <AgreementOverview {...place} isAdmin={viewer.isAdmin} />
        )}
      </InTermsOf>
    </SitePage>
  );
}
