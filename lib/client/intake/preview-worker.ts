// Reads the chosen files beside the page, which a large manifest would else freeze.
import "../no-eval";
import { causeOf } from "@/lib/formats/collection/collection";
import { planImport } from "@/lib/formats/collection/plan";
import { type HeldClip, type Preview, previewImport } from "@/lib/formats/collection/preview";
import type { Reading } from "@/lib/formats/collection/track";
import type { ImportLimits } from "@/lib/formats/limits";
import { browserCollection } from "./browser-collection";

export interface Choices {
  files: ReadonlyMap<string, File>;
  readings: ReadonlyMap<string, Reading>;
  asManifest: ReadonlyMap<string, boolean>;
}

export interface PreviewRequest extends Choices {
  number: number;
  limits: ImportLimits;
  held: HeldClip[];
}

type News = { progress: { done: number; total: number } } | { preview: Preview } | { failure: string };
export type PreviewNews = News & { number: number };

const CLIPS_A_REPORT = 20;

async function answer({ number, files, readings, asManifest, limits, held }: PreviewRequest): Promise<void> {
  const tell = (news: News): void => self.postMessage({ number, ...news });
  try {
    const collection = browserCollection(files);
    const plan = await planImport(collection, { limits, asManifest });
    const preview = await previewImport(collection, plan, {
      limits,
      held,
      readingOf: (path) => readings.get(path) ?? {},
      onProgress(done, total) {
        if (done % CLIPS_A_REPORT === 0) tell({ progress: { done, total } });
      },
    });
    tell({ preview });
  } catch (error) {
    tell({ failure: causeOf(error) });
  }
}

self.onmessage = ({ data }: MessageEvent<PreviewRequest>) => void answer(data);
