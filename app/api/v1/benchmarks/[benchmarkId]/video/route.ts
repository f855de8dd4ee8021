import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { videoResponse } from "@/app/api/video-response";
import { benchmarkVideo } from "@/lib/pipeline/evaluation/video";
import { textSchema } from "@/lib/protocols/text-schema";

export const GET = endpoint(
  {
    summary: "Play the video of a benchmark's clip",
    query: z.object({ clip: textSchema(1000) }),
    produces: "video/*",
  },
  async ({ actor, param, query, request }) =>
    videoResponse(request, await benchmarkVideo(actor, param("benchmarkId"), query.clip)),
);
