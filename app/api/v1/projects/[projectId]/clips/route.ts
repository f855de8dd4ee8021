import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { addClip } from "@/lib/pipeline/intake/uploads/add-clip";
import { textSchema } from "@/lib/protocols/text-schema";

const cutSchema = z
  .object({
    start: z.number().min(0),
    end: z.number().optional(),
    unlessTrimmed: z
      .boolean()
      .optional()
      .describe("A video that is no longer than the stretch is kept whole."),
  })
  .refine(({ start, end }) => end === undefined || end > start, "It has to end after it starts.");

const bodySchema = z.object({
  id: textSchema(1000),
  video: z.union([
    z.strictObject({ upload: z.uuid().describe("A finished upload, which this uses up.") }),
    z.strictObject({
      clip: textSchema(1000).describe("A clip whose whole video is used again."),
      specimen: z.base64().optional().describe("3,072 bytes from the middle on, which that video must have."),
    }),
  ]),
  cut: cutSchema.optional().describe("In seconds."),
  metadata: z.record(z.string(), z.unknown()).optional(),
});

export const POST = endpoint(
  { summary: "Make a clip of a video that has been sent, or of a stretch of it", body: bodySchema },
  ({ actor, param, body: { id, video, ...clip } }) =>
    addClip(actor, param("projectId"), video, { key: id, ...clip }),
);
