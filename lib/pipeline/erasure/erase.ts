import { counted } from "@/lib/formats/count";
import { quoted } from "@/lib/formats/problem";
import { transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Actor } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import type { Participant } from "../participants/passes";
import { authorizeStudy } from "../study/access";
import { findGuest } from "./find-guest";
import { holdingsOf } from "./holdings";
import { strikeFromMaterials } from "./materials";
import { describeErasure, describeMaterials, type Erasure } from "./preview";
import { removeGuest } from "./remove-guest";

interface Plan {
  erasure: Erasure;
  carryOut: () => Promise<void>;
}

/** For someone who is known only from records that still wait for their item. */
async function planForMaterials(project: Project, who: string): Promise<Plan> {
  const stranger = { rater: who, items: [] };
  const erased = await describeMaterials(project, stranger);
  if (erased.length === 0) {
    throw new ExpectedError(
      "not_found",
      `Nobody in this project has the Prolific id, rater id or code ${quoted(who)}.`,
    );
  }
  return {
    erasure: { rater: who, erased, releases: [] },
    carryOut: () => transaction((tx) => strikeFromMaterials(tx, project, stranger)),
  };
}

async function planErasure(actor: Actor, projectId: string, who: string): Promise<Plan> {
  const { project } = await authorizeStudy(actor, projectId, "manage");
  const userId = await findGuest(projectId, who);
  if (userId === undefined) return planForMaterials(project, who);
  const holdings = await holdingsOf(projectId, userId);
  return {
    erasure: await describeErasure(project, holdings),
    carryOut: () => removeGuest(project, holdings),
  };
}

/** What `erase` would take. It changes nothing. */
export async function previewErasure(actor: Actor, projectId: string, who: string): Promise<Erasure> {
  return (await planErasure(actor, projectId, who)).erasure;
}

/** Erases a rater who has no account, with all that is theirs or about them. It cannot be undone. */
export async function erase(actor: Actor, projectId: string, who: string): Promise<Erasure> {
  const { erasure, carryOut } = await planErasure(actor, projectId, who);
  await carryOut();
  const { length } = erasure.releases;
  await logActivity(
    actor,
    projectId,
    `erased a rater's data${length > 0 ? `, which withdrew ${counted(length, "release")}` : ""}`,
  );
  return erasure;
}

export async function endTrial({ isTrial, userId, link }: Participant): Promise<void> {
  if (!isTrial)
    throw new ExpectedError("forbidden", "Ask the researchers to erase your data, and quote your reference.");
  await removeGuest(link.project, await holdingsOf(link.projectId, userId));
}
