import { Prisma } from "@/lib/platform/database/client";

/** As a `where` on items. One that was never screened passes. */
export const NOT_SCREENED_OUT = { screening: { isNot: { isOut: true } } } satisfies Prisma.ItemWhereInput;

/** Whether the row named `item` is screened out. */
export const IS_SCREENED_OUT = Prisma.sql`EXISTS (SELECT 1 FROM "Screening" WHERE "itemId" = item.id AND "isOut")`;

/** The items that annotators may be given. Work that has begun goes on, whatever screening says. */
export const STAYS_IN_QUEUE = {
  OR: [{ begunAt: { not: null } }, NOT_SCREENED_OUT],
} satisfies Prisma.ItemWhereInput;
