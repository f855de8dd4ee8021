import { endpoint } from "@/app/api/endpoint";
import { removeComment } from "@/lib/pipeline/review/comments";

export const DELETE = endpoint({ summary: "Remove one's own comment" }, ({ actor, param }) =>
  removeComment(actor, param("itemId"), param("commentId")),
);
