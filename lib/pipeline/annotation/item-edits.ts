import type { Cue } from "@/lib/formats/cue";
import type { Prisma } from "@/lib/platform/database/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { withPersonChange, withTrackChange } from "@/lib/protocols/answers";
import type { ChangeOf, Outcome } from "@/lib/protocols/edit";
import type { TrackFixes } from "@/lib/protocols/track-fixes";
import { loadRoster } from "./assignment";
import { APPLIED, type Desk, refused } from "./desk";
import { vacateSlot } from "./slots";

export async function changeAssignment(desk: Desk, data: Prisma.AssignmentUpdateInput): Promise<Outcome> {
  desk.assignment = await desk.tx.assignment.update({ where: { id: desk.assignment.id }, data });
  return APPLIED;
}

export async function editRoster(
  desk: Desk,
  change: ChangeOf<"addPerson" | "renamePerson" | "mergePerson">,
): Promise<Outcome> {
  const roster = await loadRoster(desk.tx, desk.assignment);
  const named =
    change.type === "addPerson" ? [] : [change.id, change.type === "mergePerson" ? change.into : null];
  const stranger = named.find((id) => id !== null && !roster.some((person) => person.id === id));
  if (stranger) return refused(`"${stranger}" is not among this clip's people.`);
  return changeAssignment(desk, { roster: toJson(withPersonChange(roster, change)) });
}

export async function editTrack(desk: Desk, change: ChangeOf<"fixLine" | "shiftTrack">): Promise<Outcome> {
  const { itemId, trackIds, trackFixes } = desk.assignment;
  const track = await desk.tx.track.findFirst({ where: { id: change.trackId, itemId } });
  if (!track) return refused("This clip has no such subtitle track.");
  if (change.type === "fixLine" && change.line >= fromJson<Cue[]>(track.cues).length) {
    return refused(`These subtitles have no line ${change.line + 1}.`);
  }
  return changeAssignment(desk, {
    trackFixes: toJson(withTrackChange(fromJson<TrackFixes[]>(trackFixes), change)),
    // A language that was imported after the claim is pinned from its first fix on.
    trackIds: [...new Set([...trackIds, track.id])],
  });
}

/** The clip goes back to the queue for others. The work on it is kept, in case this person takes it back. */
export async function skip(desk: Desk, skipReason: string): Promise<Outcome> {
  await vacateSlot(desk.tx, desk.assignment.id);
  return changeAssignment(desk, { state: "skipped", skipReason });
}
