import { z } from "zod";
import { db, type Prisma } from "@/lib/platform/database/client";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";

const PAGE_SIZE = 50;

export const boardQuerySchema = z.object({
  search: textSchema(200).optional().describe("Part of a clip's id."),
  userId: z.uuid().optional().describe("Only clips that this person has, had or is meant to have."),
  show: z.enum(["all", "unfinished", "pilot"]).default("all"),
  after: textSchema(1000).optional().describe("The `next` of the page before."),
});

export interface PlaceView {
  n: number;
  /** `lapsed`: begun and left, and free for others. `assigned`: not begun by the person whom it is for. */
  state: "open" | "assigned" | "at_work" | "lapsed" | "sent_back" | "submitted";
  who: string | null;
  measureOnly: boolean;
  blind: boolean;
}

export interface BoardPage {
  clips: { id: string; key: string; isPilot: boolean; places: PlaceView[] }[];
  next: string | null;
}

const NAME = { select: { name: true } };
const WITH_PEOPLE = { forUser: NAME, assignment: { include: { user: NAME } } } satisfies Prisma.SlotInclude;

function viewOfPlace(slot: Prisma.SlotGetPayload<{ include: typeof WITH_PEOPLE }>): PlaceView {
  const { n, measureOnly, assignment, forUser, freeAt } = slot;
  if (!assignment || assignment.state === "reserved") {
    return {
      n,
      measureOnly,
      blind: slot.blind ?? false,
      who: forUser?.name ?? null,
      state: forUser ? "assigned" : "open",
    };
  }
  const taken = { n, measureOnly, blind: assignment.blind, who: assignment.user.name };
  if (freeAt === null) return { ...taken, state: "submitted" };
  if (assignment.leadsNote !== null) return { ...taken, state: "sent_back" };
  return { ...taken, state: freeAt > new Date() || forUser ? "at_work" : "lapsed" };
}

/** Who has each place on each open clip. */
export async function listPlaces(
  actor: Actor,
  projectId: string,
  { search, userId, show, after }: z.infer<typeof boardQuerySchema>,
): Promise<BoardPage> {
  await authorize(actor, projectId, "assign");
  const place: Prisma.SlotWhereInput = {
    freeAt: show === "unfinished" ? { not: null } : undefined,
    OR: userId ? [{ forUserId: userId }, { assignment: { userId, state: { not: "reserved" } } }] : undefined,
  };
  const found = await db().item.findMany({
    where: {
      projectId,
      key: { gt: after },
      // Prisma passes % and _ on to LIKE as they are.
      AND: search ? { key: { contains: search.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } } : undefined,
      isPilot: show === "pilot" || undefined,
      slots: { some: place },
    },
    select: { id: true, key: true, isPilot: true, slots: { orderBy: { n: "asc" }, include: WITH_PEOPLE } },
    orderBy: { key: "asc" },
    take: PAGE_SIZE + 1,
  });
  const clips = found
    .slice(0, PAGE_SIZE)
    .map(({ slots, ...item }) => ({ ...item, places: slots.map(viewOfPlace) }));
  return { clips, next: found.length > PAGE_SIZE ? (clips.at(-1)?.key ?? null) : null };
}
