import { endpoint } from "@/app/api/endpoint";
import { withdrawSlot } from "@/lib/pipeline/assignment/assign";

export const POST = endpoint({ summary: "Return a place to the queue, for anyone" }, ({ actor, param }) =>
  withdrawSlot(actor, param("itemId"), Number(param("n")), "requeue"),
);
