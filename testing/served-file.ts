import path from "node:path";
import type { StoredVideo } from "@/lib/pipeline/intake/playback";
import { config } from "@/lib/platform/config";

/** Where in the data folder a video is served from. */
export async function servedFile(video: Promise<StoredVideo>): Promise<string> {
  return path.join(config.mediaFolder, (await video).key);
}
