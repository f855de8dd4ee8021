import { ExpectedError } from "@/lib/platform/errors";
import { studyOf } from "@/lib/protocols/studies";
import type { ReportRequest } from "@/lib/protocols/study";
import { accountIdOf, type Actor, authorize } from "@/lib/team/access";
import { takingTurns } from "../agreement/give-way";
import { protocolOf } from "../projects";
import { noteSighting } from "../sightings";
import { loadStudy } from "./load";

/**
 * One of the reports that the project's protocol defines. With an `itemId`, it sees that item alone, and whoever asks
 * is never given the item to rate.
 */
export async function getStudyReport(
  actor: Actor,
  projectId: string,
  name: string,
  query: ReportRequest["query"] = {},
): Promise<unknown> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const { reports = {} } = studyOf(protocolOf(project).protocol);
  const report = Object.hasOwn(reports, name) ? reports[name] : undefined;
  if (!report) {
    const known = Object.keys(reports).join(", ") || "none";
    throw new ExpectedError("not_found", `There is no report named "${name}". This project has: ${known}.`);
  }
  const data = await loadStudy(project, { itemId: query.itemId });
  const [item] = query.itemId ? data.items : [];
  if (item && accountIdOf(actor)) await noteSighting(item.id, actor.id);
  const figures: unknown = await report(data, { query, giveWay: takingTurns() });
  if (figures === undefined) throw new ExpectedError("not_found", "This project has nothing by that name.");
  return figures;
}
