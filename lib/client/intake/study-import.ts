import { causeOf } from "@/lib/formats/collection/collection";
import { NO_PLAN } from "@/lib/formats/collection/plan";
import type { Preview } from "@/lib/formats/collection/preview";
import { isClutter, kindOfFile } from "@/lib/formats/file-names";
import type { StudyImport, StudyPreview } from "@/lib/pipeline/study/import";
import { upload } from "../api";
import { Store } from "../store";
import { Transfer } from "./transfer";

export interface StudyImportState {
  files: ReadonlyMap<string, File>;
  /** What the server is doing with the files other than videos, and how much of them has gone. */
  busy?: { doing: "reading" | "storing"; share: number };
  preview?: StudyPreview;
  /** Of the videos. */
  transfer?: Transfer;
  report?: StudyImport;
  failure?: string;
}

const NOTHING: StudyImportState = {
  files: new Map(),
  busy: undefined,
  preview: undefined,
  transfer: undefined,
  report: undefined,
  failure: undefined,
};

function formOf(files: ReadonlyMap<string, File>): FormData {
  const form = new FormData();
  const videos: [string, number][] = [];
  for (const [path, file] of files) {
    if (kindOfFile(path) === "video") videos.push([path, file.size]);
    else form.append("file", file, path);
  }
  form.set("videos", JSON.stringify(Object.fromEntries(videos)));
  return form;
}

function transferOf(projectId: string, { videos }: StudyPreview, files: ReadonlyMap<string, File>): Transfer {
  const clips = videos.map(({ key, file, metadata }) => {
    const bytes = files.get(file)?.size ?? 0;
    return { key, video: file, metadata, bytes, subtitles: [], isTrimmed: false, isHeld: false };
  });
  const preview: Preview = { ...NO_PLAN, clips, looseSubtitles: [], chainFiles: [] };
  return new Transfer(projectId, preview, { files, readings: new Map(), asManifest: new Map() });
}

/** A study's import, from choosing files to the last one stored. It goes on while other pages are shown. */
export class StudyImportJob extends Store<StudyImportState> {
  private latest = 0;

  constructor(private readonly projectId: string) {
    super(NOTHING);
  }

  add(chosen: ReadonlyMap<string, File>): void {
    const { busy, transfer, report } = this.state;
    if (chosen.size === 0 || busy?.doing === "storing" || transfer?.state.phase === "sending") return;
    if (transfer ?? report) this.clear();
    const files = new Map([...this.state.files, ...chosen].filter(([path]) => !isClutter(path)));
    this.set({ files, preview: undefined });
    void this.send<StudyPreview>("reading").then((preview) => preview && this.set({ preview }));
  }

  async start(): Promise<void> {
    const { preview, files, busy } = this.state;
    if (!preview || busy) return;
    const report = await this.send<StudyImport>("storing");
    if (!report) return;
    if (preview.videos.length === 0) {
      this.set({ report });
      return;
    }
    const transfer = transferOf(this.projectId, preview, files);
    let { phase } = transfer.state;
    transfer.subscribe(() => {
      if (transfer.state.phase === phase) return;
      phase = transfer.state.phase;
      if (phase === "sending") window.addEventListener("beforeunload", this.askFirst);
      else window.removeEventListener("beforeunload", this.askFirst);
      if (phase === "finished") void this.storeAgain(report);
    });
    this.set({ transfer });
    transfer.start();
  }

  clear(): void {
    this.latest++;
    this.state.transfer?.pause();
    this.set(NOTHING);
  }

  /** Records on a video can be stored only once it is there. */
  private async storeAgain(first: StudyImport): Promise<void> {
    const again = this.state.preview?.records ? await this.send<StudyImport>("storing") : first;
    if (!again) return;
    const { added, unchanged } = again.records;
    const earlier = again === first ? 0 : first.records.added;
    this.set({ report: { ...again, records: { added: added + earlier, unchanged: unchanged - earlier } } });
  }

  /** Undefined where it failed, or the choice has changed since. */
  private async send<Result>(doing: "reading" | "storing"): Promise<Result | undefined> {
    const number = ++this.latest;
    const show = (changes: Partial<StudyImportState>): boolean => {
      if (number === this.latest) this.set(changes);
      return number === this.latest;
    };
    show({ busy: { doing, share: 0 }, failure: undefined });
    try {
      const result = await upload<Result>(
        `/projects/${this.projectId}/study/import`,
        { dryRun: String(doing === "reading") },
        formOf(this.state.files),
        (share) => show({ busy: { doing, share } }),
      );
      return show({ busy: undefined }) ? result : undefined;
    } catch (error) {
      show({ busy: undefined, failure: causeOf(error) });
      return undefined;
    }
  }

  private readonly askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
}

const jobs = new Map<string, StudyImportJob>();

export function studyImportOf(projectId: string): StudyImportJob {
  const job = jobs.get(projectId) ?? new StudyImportJob(projectId);
  // The server renders the page too, and keeps nothing of it.
  if (typeof window !== "undefined") jobs.set(projectId, job);
  return job;
}
