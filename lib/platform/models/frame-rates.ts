import type { ModelRequest } from "./request";

interface GeminiBody {
  contents: { parts: { inlineData?: { mimeType: string }; videoMetadata?: { fps: number } }[] }[];
}

/** Writes each video's `fps` into the body of a request to Gemini, since the SDK has no option for it. */
export function withFrameRates(body: string, request: ModelRequest): string {
  const rates = request.parts.flatMap((part) => ("video" in part ? [part.fps] : []));
  if (rates.every((fps) => fps === undefined)) return body;
  const parsed = JSON.parse(body) as GeminiBody;
  const videos = parsed.contents
    .flatMap(({ parts }) => parts)
    .filter(({ inlineData }) => inlineData?.mimeType.startsWith("video/"));
  for (const [place, video] of videos.entries()) {
    const fps = rates[place];
    if (fps !== undefined) video.videoMetadata = { fps };
  }
  return JSON.stringify(parsed);
}
