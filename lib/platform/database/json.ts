import type { Prisma } from "./generated/client";

/** JSON columns are validated on the way in, so these two are the only casts that they need. */
export function toJson(value: object | string): Prisma.InputJsonValue {
  return value;
}

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the caller names the column's type
export function fromJson<T>(value: Prisma.JsonValue): T {
  return value as T;
}
