import pLimit from "p-limit";
import { clipsByVideo } from "@/lib/formats/collection/clips-by-video";
import { causeOf } from "@/lib/formats/collection/collection";
import { type Cut, cutForTracks } from "@/lib/formats/collection/cut";
import type { ClipPreview, Preview, TrackPreview } from "@/lib/formats/collection/preview";
import { foldKey } from "@/lib/formats/file-names";
import { describeProblem } from "@/lib/formats/problem";
import type { Holdings } from "@/lib/pipeline/intake/holdings";
import type { ImportReport } from "@/lib/pipeline/intake/report";
import type { VideoName } from "@/lib/pipeline/intake/uploads/add-clip";
import { api, ApiError } from "../api";
import { Store } from "../store";
import { fingerprintOf, UNREADABLE_FILE } from "./chosen-files";
import { isOutage, withRetries } from "./outages";
import type { Choices } from "./preview-worker";
import { discardUpload, postChains, postClip, postTrack, specimenOf } from "./requests";
import { sendVideo } from "./send-video";
import { type Step, stepId, stepIdsOfClip, type Steps } from "./steps";

export interface TransferState {
  phase: "sending" | "paused" | "finished";
  steps: Steps;
  /** Why it paused by itself. */
  interruption?: string;
}

type Work<Report> = (file: File, onProgress: (share: number) => void) => Promise<Report>;

/** While one is being stored, another is on the line. */
const VIDEOS_AT_ONCE = 2;
/** Small files go by faster than a long list can be drawn. */
const SHOW_EVERY_MS = 250;

/** Every other file would meet it too. */
function stopsEverything(error: unknown): boolean {
  return error instanceof ApiError && (isOutage(error.status) || [401, 403, 507].includes(error.status));
}

/** Sends what a preview shows: videos, each with its subtitles, then chains. One bad file stops no other. */
export class Transfer extends Store<TransferState> {
  private readonly steps = new Map<string, Step>();
  private showing: ReturnType<typeof setTimeout> | undefined;
  private stop = new AbortController();
  private round: Promise<void> = Promise.resolve();

  constructor(
    private readonly projectId: string,
    readonly preview: Preview,
    private readonly choices: Choices,
  ) {
    super({ phase: "paused", steps: new Map() });
  }

  /** Goes through all that is not done, be it waiting or failed. */
  start(): void {
    const stop = (this.stop = new AbortController());
    this.set({ phase: "sending", interruption: undefined });
    this.round = this.round.then(() => this.sendAll(stop.signal));
  }

  pause(interruption?: string): void {
    if (this.state.phase !== "sending") return;
    this.stop.abort();
    this.set({ phase: "paused", interruption });
  }

  private async sendAll(signal: AbortSignal): Promise<void> {
    const { clips, looseSubtitles, chainFiles } = this.preview;
    for (const id of this.steps.keys()) if (!this.isDone(id)) this.steps.delete(id);
    this.show();
    try {
      const holdings = await api<Holdings>("GET", `/projects/${this.projectId}/import`);
      await pLimit(VIDEOS_AT_ONCE).map(clipsByVideo(clips), ([path, own]) =>
        this.sendClips(path, own, holdings, signal),
      );
    } catch (error) {
      this.pause(causeOf(error));
    }
    for (const track of looseSubtitles) await this.sendTrack(track, track.key, undefined, signal);
    for (const { path, refusal } of chainFiles) {
      if (refusal) this.record(stepId(path), { state: "failed", failure: refusal });
      else if (!this.isDone(stepId(path))) {
        await this.attempt(path, "", signal, (file, onProgress) =>
          withRetries(() => postChains(this.projectId, file, onProgress), signal),
        );
      }
    }
    if (!signal.aborted) this.show({ phase: "finished" });
  }

  /** The clips of one video, which is sent only where the project does not have it. */
  private async sendClips(
    path: string,
    clips: ClipPreview[],
    holdings: Holdings,
    signal: AbortSignal,
  ): Promise<void> {
    const { projectId } = this;
    const keys = new Set(clips.map(({ key }) => foldKey(key)));
    const held = holdings.clips.find(({ key, bytes }) => bytes === clips[0]?.bytes && keys.has(foldKey(key)));
    const source: { video?: VideoName; sent?: Promise<string>; isRefused?: boolean } = {};

    async function nameVideo(file: File, onProgress: (share: number) => void): Promise<VideoName> {
      if (held) return { clip: held.key, specimen: await specimenOf(file) };
      const fingerprint = fingerprintOf(path, file);
      const earlier = holdings.uploads.find((upload) => upload.fingerprint === fingerprint)?.id;
      source.sent ??= sendVideo({ projectId, file, fingerprint, earlier, signal, onProgress });
      return { upload: await source.sent };
    }

    for (const clip of clips.filter((each) => !stepIdsOfClip(each).every((id) => this.isDone(id)))) {
      const report = await this.attempt(path, clip.key, signal, async (file, onProgress) => {
        if (clip.refusal) throw new Error(clip.refusal);
        const video = (source.video ??= await nameVideo(file, onProgress));
        onProgress(1);
        return withRetries(() => postClip(projectId, video, clip, file), signal).catch((error: unknown) => {
          // After a fault of the server's, the bytes are worth keeping for another try.
          source.isRefused = error instanceof ApiError && !error.isPassing;
          throw error;
        });
      });
      if (signal.aborted) return;
      if (report) source.video = { clip: report.clip };
      for (const track of clip.subtitles) {
        if (report) await this.sendTrack(track, clip.key, cutForTracks(clip.cut, report.isTrimmed), signal);
        else
          this.record(stepId(track.path, clip.key), { state: "failed", failure: "Left out with its video." });
      }
    }
    if (source.isRefused && source.video && "upload" in source.video) {
      await discardUpload(projectId, source.video.upload);
    }
  }

  private async sendTrack(
    track: TrackPreview,
    clip: string,
    cut: Cut | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const { path, language, format, problems } = track;
    if (this.isDone(stepId(path, clip))) return;
    await this.attempt(path, clip, signal, (file, onProgress) => {
      if (!format) throw new Error(problems.map(describeProblem).join("\n"));
      const request = { clip, language, cut, ...this.choices.readings.get(path) };
      return withRetries(() => postTrack(this.projectId, file, request, onProgress), signal);
    });
  }

  /** Records how one step goes. Undefined where it failed, or was paused. */
  private async attempt<Report extends ImportReport>(
    path: string,
    clip: string,
    signal: AbortSignal,
    work: Work<Report>,
  ): Promise<Report | undefined> {
    const [id, file] = [stepId(path, clip), this.choices.files.get(path)];
    if (signal.aborted || !file) return undefined;
    const onProgress = (share: number): void => this.record(id, { state: "sending", share });
    onProgress(0);
    try {
      // A file that has gone from the disk would else look like a lost connection.
      await file.slice(0, 1).arrayBuffer();
      const report = await work(file, onProgress);
      this.record(id, { state: "done", report });
      return report;
    } catch (error) {
      this.recordFailure(id, file, error, signal);
      return undefined;
    }
  }

  private recordFailure(id: string, file: File, error: unknown, signal: AbortSignal): void {
    if (signal.aborted) return;
    const cause = error instanceof DOMException ? UNREADABLE_FILE : causeOf(error);
    if (stopsEverything(error)) this.pause(cause);
    else this.record(id, { state: "failed", failure: cause.replace(`${file.name}: `, "") });
  }

  private isDone(id: string): boolean {
    return this.steps.get(id)?.state === "done";
  }

  private record(id: string, step: Step): void {
    this.steps.set(id, step);
    this.showing ??= setTimeout(() => this.show(), SHOW_EVERY_MS);
  }

  private show(changes: Partial<TransferState> = {}): void {
    clearTimeout(this.showing);
    this.showing = undefined;
    this.set({ ...changes, steps: new Map(this.steps) });
  }
}
