import { Store } from "../store";
import { Selection } from "./selection";
import { Transfer } from "./transfer";

/** A project's import, from choosing files to the last one sent. It goes on while other pages are shown. */
export class ImportJob extends Store<{ transfer?: Transfer }> {
  readonly selection: Selection;

  constructor(private readonly projectId: string) {
    super({});
    this.selection = new Selection(projectId);
  }

  add(files: ReadonlyMap<string, File>): void {
    if (files.size === 0 || this.state.transfer?.state.phase === "sending") return;
    if (this.state.transfer) this.clear();
    this.selection.add(files);
  }

  start(): void {
    const { preview, reading, ...choices } = this.selection.state;
    if (!preview || reading || this.state.transfer) return;
    const transfer = new Transfer(this.projectId, preview, choices);
    transfer.subscribe(() => {
      if (transfer.state.phase === "sending") window.addEventListener("beforeunload", this.askFirst);
      else window.removeEventListener("beforeunload", this.askFirst);
    });
    this.set({ transfer });
    transfer.start();
  }

  clear(): void {
    this.state.transfer?.pause();
    this.selection.clear();
    this.set({ transfer: undefined });
  }

  private readonly askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
}

const jobs = new Map<string, ImportJob>();

export function importJobOf(projectId: string): ImportJob {
  const job = jobs.get(projectId) ?? new ImportJob(projectId);
  // The server renders the page too, and keeps nothing of it.
  if (typeof window !== "undefined") jobs.set(projectId, job);
  return job;
}
