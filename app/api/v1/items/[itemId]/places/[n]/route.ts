import { endpoint } from "@/app/api/endpoint";
import { withdrawSlot } from "@/lib/pipeline/assignment/assign";

export const DELETE = endpoint({ summary: "Do away with a place whose work is not in" }, ({ actor, param }) =>
  withdrawSlot(actor, param("itemId"), Number(param("n")), "remove"),
);
