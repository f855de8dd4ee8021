import type { Transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { studyOf } from "@/lib/protocols/studies";
import type { Erased, Materials } from "@/lib/protocols/study";
import { protocolOf } from "../projects";

/** The materials that hold something of theirs, as they would be without it. */
export async function materialsWithout(
  tx: Transaction,
  project: Project,
  erased: Erased,
): Promise<Materials> {
  const kept = await tx.material.findMany({ where: { projectId: project.id } });
  const materials = Object.fromEntries(kept.map(({ name, text }) => [name, text]));
  return studyOf(protocolOf(project).protocol).forget?.(materials, erased) ?? {};
}

export async function strikeFromMaterials(tx: Transaction, project: Project, erased: Erased): Promise<void> {
  for (const [name, text] of Object.entries(await materialsWithout(tx, project, erased))) {
    await tx.material.update({ where: { projectId_name: { projectId: project.id, name } }, data: { text } });
  }
}
