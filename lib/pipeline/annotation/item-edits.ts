import type { Cue } from "@/lib/formats/cue";
import type { Prisma } from "@/lib/platform/database/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { ChangeOf, Outcome } from "@/lib/protocols/edit";
import { freeEpisodeKeys } from "../items";
import { accept, APPLIED, type LockedDesk, refused } from "./desk";
import { vacateSlot } from "./slots";

async function changeAssignment(desk: LockedDesk, data: Prisma.AssignmentUpdateInput): Promise<Outcome> {
  desk.assignment = await desk.tx.assignment.update({ where: { id: desk.assignment.id }, data });
  return APPLIED;
}

/** Call it under the item's lock, which keeps the new key free. */
export async function addEpisode(
  desk: LockedDesk,
  editId: string,
  change: ChangeOf<"addEpisode">,
): Promise<Outcome> {
  const { tx, item } = desk;
  const id = change.episodeId;
  if ((await tx.episode.count({ where: { id } })) > 0)
    return refused("There is a chain with this id already.");
  const [key = id] = await freeEpisodeKeys(tx, item, 1);
  const position = await tx.episode.count({ where: { itemId: item.id } });
  await tx.episode.create({ data: { id, projectId: item.projectId, itemId: item.id, key, position } });
  return accept(desk, { id: editId, change });
}

export async function editRoster(
  desk: LockedDesk,
  editId: string,
  change: ChangeOf<"addPerson" | "renamePerson" | "mergePerson">,
): Promise<Outcome> {
  const { roster } = desk.answers;
  const named =
    change.type === "addPerson" ? [] : [change.id, change.type === "mergePerson" ? change.into : null];
  const stranger = named.find((id) => id !== null && !roster.some((person) => person.id === id));
  if (stranger) return refused(`"${stranger}" is not among this clip's people.`);
  accept(desk, { id: editId, change });
  return changeAssignment(desk, { roster: toJson(desk.answers.roster) });
}

export async function editTrack(
  desk: LockedDesk,
  editId: string,
  change: ChangeOf<"fixLine" | "shiftTrack">,
): Promise<Outcome> {
  const { itemId, trackIds } = desk.assignment;
  const track = await desk.tx.track.findFirst({ where: { id: change.trackId, itemId } });
  if (!track) return refused("This clip has no such subtitle track.");
  if (change.type === "fixLine" && change.line >= fromJson<Cue[]>(track.cues).length) {
    return refused(`These subtitles have no line ${change.line + 1}.`);
  }
  accept(desk, { id: editId, change });
  return changeAssignment(desk, {
    trackFixes: toJson(desk.answers.trackFixes),
    // A language that was imported after the claim is pinned from its first fix on.
    trackIds: [...new Set([...trackIds, track.id])],
  });
}

export function markUnsuitable(
  desk: LockedDesk,
  editId: string,
  change: ChangeOf<"unsuitable">,
): Promise<Outcome> {
  accept(desk, { id: editId, change });
  return changeAssignment(desk, { unsuitable: desk.answers.unsuitable });
}

/** The clip goes back to the queue for others. The work on it is kept, in case this person takes it back. */
export async function skip(desk: LockedDesk, skipReason: string): Promise<Outcome> {
  await vacateSlot(desk.tx, desk.assignment.id);
  return changeAssignment(desk, { state: "skipped", skipReason });
}
