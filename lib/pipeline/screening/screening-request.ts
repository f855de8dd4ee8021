import { asSchema } from "ai";
import type { Model, Project } from "@/lib/platform/database/generated/client";
import type { Frame } from "@/lib/platform/media/frames";
import type { ModelRequest, Part } from "@/lib/platform/models/request";
import { type Screener, screenerOf, type ScreeningInput } from "@/lib/protocols/screener";
import { protocolOf } from "../projects";

/** Enough to tell the place and the people. Screening has to cost far less than the drafting that it saves. */
const MAX_FRAMES = 8;

export interface ScreeningSetup {
  screener: Screener;
  frameCount: number;
  request: (clip: Omit<ScreeningInput, "settings">, frames: readonly Frame[]) => ModelRequest;
}

export function screenerIn(project: Project): Screener {
  return screenerOf(protocolOf(project).protocol);
}

export async function screeningSetup(project: Project, model: Model): Promise<ScreeningSetup> {
  const screener = screenerIn(project);
  const { settings } = protocolOf(project);
  const { $schema, ...schema } = await asSchema(screener.replySchema).jsonSchema;
  return {
    screener,
    frameCount: Math.min(model.frameCount, MAX_FRAMES),
    request(clip, frames) {
      const { system, user } = screener.prompt({ ...clip, settings });
      const pictures = frames.flatMap(({ time, jpeg }): Part[] => [
        { text: `Frame at ${time.toFixed(1)} s:` },
        { jpeg, size: model.frameSize },
      ]);
      return { system, parts: [...pictures, { text: user }], schema };
    },
  };
}
