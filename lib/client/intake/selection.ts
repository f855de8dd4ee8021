import { causeOf } from "@/lib/formats/collection/collection";
import type { Preview } from "@/lib/formats/collection/preview";
import type { Reading } from "@/lib/formats/collection/track";
import type { Holdings } from "@/lib/pipeline/intake/holdings";
import { api } from "../api";
import { Store } from "../store";
import type { Choices, PreviewNews, PreviewRequest } from "./preview-worker";

export interface SelectionState extends Choices {
  /** While `reading` is set, this is of the choices before the last. */
  preview?: Preview;
  reading?: { done: number; total: number };
  failure?: string;
}

const NOTHING: SelectionState = {
  files: new Map(),
  readings: new Map(),
  asManifest: new Map(),
  preview: undefined,
  reading: undefined,
  failure: undefined,
};

/** The chosen files and what they would become. None of them leaves the browser here. */
export class Selection extends Store<SelectionState> {
  private worker: Worker | undefined;
  private latest = 0;

  constructor(private readonly projectId: string) {
    super(NOTHING);
  }

  /** Videos and their subtitles may lie in folders that are dropped one after the other. */
  add(files: ReadonlyMap<string, File>): void {
    void this.change({ files: new Map([...this.state.files, ...files]) });
  }

  readAs(paths: readonly string[], reading: Reading): void {
    const readings = new Map(this.state.readings);
    for (const path of paths) readings.set(path, { ...readings.get(path), ...reading });
    void this.change({ readings });
  }

  takeAsManifest(path: string, isManifest: boolean): void {
    void this.change({ asManifest: new Map(this.state.asManifest).set(path, isManifest) });
  }

  readAgain(): void {
    void this.change({});
  }

  clear(): void {
    this.latest++;
    this.stopWorker();
    this.set(NOTHING);
  }

  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("./preview-worker.ts", import.meta.url));
    worker.onmessage = ({ data }: MessageEvent<PreviewNews>) => this.hear(data);
    worker.onerror = () => {
      this.stopWorker();
      this.hear({ number: this.latest, failure: "The browser could not read these files." });
    };
    return worker;
  }

  private async change(choices: Partial<Choices>): Promise<void> {
    const number = ++this.latest;
    this.set({ ...choices, reading: { done: 0, total: 0 }, failure: undefined });
    try {
      const { limits, clips: held } = await api<Holdings>("GET", `/projects/${this.projectId}/import`);
      if (number !== this.latest) return;
      const { files, readings, asManifest } = this.state;
      this.worker ??= this.startWorker();
      this.worker.postMessage({ number, files, readings, asManifest, limits, held } satisfies PreviewRequest);
    } catch (error) {
      this.hear({ number, failure: causeOf(error) });
    }
  }

  private hear(news: PreviewNews): void {
    if (news.number !== this.latest) return;
    if ("progress" in news) this.set({ reading: news.progress });
    else if ("preview" in news) this.set({ preview: news.preview, reading: undefined });
    else this.set({ failure: news.failure, preview: undefined, reading: undefined });
  }
}
