import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { importText } from "@/lib/pipeline/intake/apart/import-text";
import { textSchema } from "@/lib/protocols/text-schema";

const secondsSchema = z.coerce.number().min(0).optional();

const querySchema = uploadQuery
  .extend({
    clip: textSchema(1000),
    language: z.string().max(50).default(""),
    encoding: textSchema(50).optional().describe("For a file that is not Unicode."),
    tier: z.string().optional().describe("For an ELAN file. Repeat it for several."),
    start: secondsSchema.describe("For a file that is timed to a longer video: where in it the clip starts."),
    end: secondsSchema,
    unlessTrimmed: z
      .stringbool()
      .optional()
      .describe("A file that is no longer than the stretch is kept whole."),
  })
  .refine(({ start = 0, end }) => end === undefined || end > start, {
    path: ["end"],
    error: "It has to be after the start.",
  });

export const POST = endpoint(
  { summary: "Import a clip's subtitles", query: querySchema, accepts: "application/octet-stream" },
  ({ actor, param, query: { name, clip, language, encoding, start, end, unlessTrimmed }, request }) =>
    importText(actor, param("projectId"), uploadedFile(request, name), {
      kind: "subtitles",
      clip,
      language,
      encoding,
      tiers: request.nextUrl.searchParams.getAll("tier"),
      cut: (start ?? end) === undefined ? undefined : { start: start ?? 0, end, unlessTrimmed },
    }),
);
