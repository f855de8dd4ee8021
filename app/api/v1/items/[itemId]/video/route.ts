import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { videoResponse } from "@/app/api/video-response";
import { playableVideo } from "@/lib/pipeline/intake/playback";

export const GET = endpoint(
  {
    summary: "Play a clip's video, whole or by byte range",
    query: z.object({ copy: z.enum(["full", "light"]).default("full") }),
    produces: "video/*",
  },
  async ({ actor, param, query, request }) =>
    videoResponse(request, await playableVideo(actor, param("itemId"), query.copy)),
);
