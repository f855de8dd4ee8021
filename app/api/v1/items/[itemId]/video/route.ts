import { endpoint } from "@/app/api/endpoint";
import { videoResponse } from "@/app/api/video-response";
import { playableVideo } from "@/lib/pipeline/intake/playback";

export const GET = endpoint(
  { summary: "Play a clip's video, whole or by byte range", produces: "video/*" },
  async ({ actor, param, request }) => videoResponse(request, await playableVideo(actor, param("itemId"))),
);
