import type { Prisma } from "@/lib/platform/database/client";

/** Leaves out a lead's trial of a link, and a text whose author's own record is not in: they may have walked away. */
export const PART_OF_THE_STUDY = {
  OR: [
    { writtenIn: null },
    { writtenIn: { isTrial: false }, assignments: { some: { kind: "own", state: "submitted" } } },
  ],
} satisfies Prisma.ItemWhereInput;
