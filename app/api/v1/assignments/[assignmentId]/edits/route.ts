import { z } from "zod";
import { assignmentEndpoint } from "@/app/api/endpoint";
import { withShortcut } from "@/app/api/shortcut";
import { saveEdits } from "@/lib/pipeline/annotation/save-edits";
import { editSchema } from "@/lib/protocols/edit";

export const POST = withShortcut(
  "/api/v1/assignments/{assignmentId}/edits",
  assignmentEndpoint(
    { summary: "Save edits, in order", body: z.object({ edits: z.array(editSchema).min(1).max(100) }) },
    async ({ actor, param, body }) => ({
      outcomes: await saveEdits(actor, param("assignmentId"), body.edits),
    }),
  ),
);
