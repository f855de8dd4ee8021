import { endpoint } from "@/app/api/endpoint";
import { addComment, commentSchema } from "@/lib/pipeline/review/comments";

export const POST = endpoint(
  { summary: "Comment on a field", body: commentSchema },
  ({ actor, param, body }) => addComment(actor, param("itemId"), body),
);
