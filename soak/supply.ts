import { api } from "@/lib/client/api";
import type { Random } from "@/lib/stats/random";
import { pauseAbout } from "./chance";
import type { Footage } from "./footage";
import type { Ledger } from "./ledger";
import { allowing, insist, sendFile } from "./requests";
import { PLACES_PER_CLIP } from "./team";

const ROUND_MS = 2000;
const POLISHED_AT_ONCE = 4;

/** The lead's other job: keeps the queue full, and the worker converting, drafting and polishing. */
export class Supply {
  private readonly project: string;
  private readonly models = { drafter: "", polisher: "" };
  private imported = 0;
  private converted = 0;

  constructor(
    projectId: string,
    private readonly footage: Footage,
    private readonly ledger: Ledger,
    /** How many places are kept ahead of the work that is handed in. */
    private readonly placesAhead: number,
  ) {
    this.project = `/projects/${projectId}`;
  }

  async prepare(providerUrl: string): Promise<void> {
    await this.addUndraftedClip();
    this.models.drafter = await this.setUpModel("drafter", providerUrl);
    this.models.polisher = await this.setUpModel("polisher", providerUrl);
    await this.fillQueue();
  }

  async keepUp(random: Random, stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      await this.draft();
      await this.order("polishing", { modelId: this.models.polisher, limit: POLISHED_AT_ONCE });
      await this.addUndraftedClip();
      await this.fillQueue();
      await pauseAbout(ROUND_MS, random, stop);
    }
  }

  draft(): Promise<void> {
    return this.order("drafting", { modelId: this.models.drafter, which: "undrafted", method: "single" });
  }

  /** These clips come with drafts, so that annotators have work while the worker is down. */
  private async fillQueue(): Promise<void> {
    const wanted = Math.ceil((this.ledger.handedIn + this.placesAhead) / PLACES_PER_CLIP);
    const drafts: string[] = [];
    while (this.imported < wanted) {
      const clip = `drafted-${++this.imported}`;
      await sendFile(`${this.project}/videos`, { name: `${clip}.mp4` }, this.footage.playable);
      drafts.push(this.footage.draft(clip));
    }
    if (drafts.length === 0) return;
    await sendFile(`${this.project}/chains`, { name: "drafts.jsonl" }, Buffer.from(drafts.join("\n")));
  }

  private async setUpModel(name: string, baseUrl: string): Promise<string> {
    const body = {
      name,
      provider: "compatible",
      modelId: name,
      baseUrl,
      frameCount: 1,
      frameSize: 64,
      concurrency: 2,
    };
    return (await api<{ id: string }>("POST", "/models", { body })).id;
  }

  private async addUndraftedClip(): Promise<void> {
    const clip = `converted-${++this.converted}`;
    await sendFile(`${this.project}/videos`, { name: `${clip}.avi` }, this.footage.toConvert(clip));
    await sendFile(`${this.project}/subtitles`, { name: `${clip}.vtt`, clip }, this.footage.subtitles(clip));
  }

  /** It is refused while such a job is under way, or has nothing to do. */
  private async order(job: string, body: object): Promise<void> {
    await insist(() => api("POST", `${this.project}/${job}`, { body })).catch(allowing(409, 422));
  }
}
