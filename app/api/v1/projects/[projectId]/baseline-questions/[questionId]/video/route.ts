import { endpoint } from "@/app/api/endpoint";
import { videoResponse } from "@/app/api/video-response";
import { questionVideo } from "@/lib/pipeline/baseline/answering";

export const GET = endpoint(
  { summary: "Play the video of your question", produces: "video/*" },
  async ({ actor, param, request }) =>
    videoResponse(request, await questionVideo(actor, param("projectId"), param("questionId"))),
);
