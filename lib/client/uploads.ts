import { pairFiles } from "@/lib/formats/pairing";
import type { Problem } from "@/lib/formats/problem";
import type { ImportReport } from "@/lib/pipeline/intake/report";
import { ApiError, upload } from "./api";
import { Store } from "./store";

export interface Upload {
  path: string;
  kind: "videos" | "subtitles" | "chains";
  query: Record<string, string>;
  file: File;
  /** Subtitles are sent only once this video is in. */
  video?: string;
  state: "waiting" | "sending" | "done" | "failed";
  share: number;
  report?: ImportReport;
  failure?: string;
}

interface UploadsState {
  uploads: readonly Upload[];
  /** Files that were passed over before anything was sent. */
  passedOver: readonly Problem[];
}

function planOf(files: ReadonlyMap<string, File>): UploadsState {
  const { clips, looseSubtitles, chainFiles, problems } = pairFiles([...files.keys()]);
  const planned = (
    kind: Upload["kind"],
    path: string,
    query: Upload["query"] = {},
    video?: string,
  ): Upload[] => {
    const file = files.get(path);
    return file
      ? [{ path, kind, file, query: { name: file.name, ...query }, video, state: "waiting", share: 0 }]
      : [];
  };
  const uploads = [
    ...clips.flatMap(({ key, video, subtitles }) => [
      ...planned("videos", video),
      ...subtitles.flatMap(({ path, language }) =>
        planned("subtitles", path, { clip: key, language }, video),
      ),
    ]),
    // Their clips may have been imported earlier, which only the server knows.
    ...looseSubtitles.flatMap(({ path, key, language }) =>
      planned("subtitles", path, { clip: key, language }),
    ),
    ...chainFiles.flatMap((path) => planned("chains", path)),
  ];
  return {
    uploads,
    passedOver: problems.filter(({ file }) => !looseSubtitles.some(({ path }) => path === file)),
  };
}

/** Sends chosen files one at a time: videos, each with its subtitles, then chains. One failure stops no other. */
export class Uploads extends Store<UploadsState> {
  constructor(private readonly projectId: string) {
    super({ uploads: [], passedOver: [] });
  }

  get isBusy(): boolean {
    return this.state.uploads.some(({ state }) => state === "waiting" || state === "sending");
  }

  /** `files` are by their path within whatever was chosen. */
  async start(files: ReadonlyMap<string, File>): Promise<void> {
    this.set(planOf(files));
    await this.sendWaiting();
  }

  async retryFailed(): Promise<void> {
    for (const { path, state } of this.state.uploads) {
      if (state === "failed") this.update(path, { state: "waiting", share: 0, failure: undefined });
    }
    await this.sendWaiting();
  }

  private async sendWaiting(): Promise<void> {
    for (const waiting of this.state.uploads.filter(({ state }) => state === "waiting"))
      await this.send(waiting);
  }

  private async send({ path, kind, query, file, video }: Upload): Promise<void> {
    if (this.state.uploads.some((other) => other.path === video && other.state === "failed")) {
      this.update(path, { state: "failed", failure: "Left out, because its video was." });
      return;
    }
    this.update(path, { state: "sending" });
    try {
      const address = `/projects/${this.projectId}/${kind}`;
      const report = await upload<ImportReport>(address, query, file, (share) =>
        this.update(path, { share }),
      );
      this.update(path, { state: "done", share: 1, report });
    } catch (error) {
      const message = error instanceof ApiError ? error.message : String(error);
      this.update(path, { state: "failed", share: 1, failure: message.replace(`${file.name}: `, "") });
    }
  }

  private update(path: string, changes: Partial<Upload>): void {
    this.set({
      uploads: this.state.uploads.map((each) => (each.path === path ? { ...each, ...changes } : each)),
    });
  }
}
