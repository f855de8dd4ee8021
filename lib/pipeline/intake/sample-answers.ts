import { readFile } from "node:fs/promises";
import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fieldValueSchema } from "@/lib/protocols/edit";
import type { FieldValue, Values } from "@/lib/protocols/field";
import { asSubmitted } from "@/lib/protocols/submitted";
import { createAssignment } from "../annotation/assignment";
import { fillSlot } from "../annotation/slots";
import { takeIn } from "../annotation/take-in";
import { addSlot, lockSlots } from "../assignment/item-slots";
import { lockItem } from "../items";
import { draftOf, loadEpisodes, standingRoster } from "../review/standing";

const changesSchema = z.record(z.string(), fieldValueSchema.nullable());
const fileSchema = z.object({
  clip: z.string(),
  sets: z.array(z.object({ name: z.string(), changes: z.record(z.string(), changesSchema) })),
});

function changed(
  draft: Values | null,
  changes: z.infer<typeof changesSchema> = {},
): Record<string, FieldValue> {
  const entries = Object.entries({ ...draft, ...changes });
  return Object.fromEntries(entries.flatMap(([field, value]) => (value ? [[field, value] as const] : [])));
}

/** It has no address that anyone could sign in with. */
async function authorNamed(name: string): Promise<string> {
  await db().user.createMany({
    data: { email: name, name, passwordHash: "", isModel: true },
    skipDuplicates: true,
  });
  return (await db().user.findUniqueOrThrow({ where: { email: name } })).id;
}

/** Submits the sample's model-labelled answers, which differ, unless their clip has been begun. */
export async function storeSampleAnswers(project: Project, file: string): Promise<void> {
  const { clip, sets } = fileSchema.parse(JSON.parse(await readFile(file, "utf8")));
  const { id: itemId } = await db().item.findFirstOrThrow({ where: { projectId: project.id, key: clip } });
  const authored: ((typeof sets)[number] & { userId: string })[] = [];
  for (const set of sets) authored.push({ ...set, userId: await authorNamed(set.name) });

  await transaction(async (tx) => {
    const item = await lockItem(tx, itemId);
    if (item.begunAt) return;
    for (let n = (await lockSlots(tx, itemId)).length; n < sets.length; n++)
      await addSlot(tx, item, { isPlanned: false });
    const slots = await lockSlots(tx, itemId);
    const drafted = await loadEpisodes(tx, itemId);
    const roster = await standingRoster(tx, itemId);
    for (const [index, { userId, changes }] of authored.entries()) {
      const assignment = await createAssignment(tx, item, { userId });
      const slot = slots[index];
      if (slot) await fillSlot(tx, slot, assignment);
      const episodes = drafted.map((each) => {
        const draft = draftOf(project, each);
        return asSubmitted(each.id, draft, changed(draft, changes[each.key]));
      });
      await takeIn({ tx, project, item, assignment }, { episodes, roster, trackFixes: [], unsuitable: null });
    }
  });
}
