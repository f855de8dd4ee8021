import { randomUUID } from "node:crypto";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import { type Answers, applyEdit, versionsIn } from "@/lib/protocols/answers";
import type { Change, Outcome } from "@/lib/protocols/edit";
import type { Values } from "@/lib/protocols/field";
import type { Verdict } from "@/lib/protocols/verdict";
import type { Client } from "./client";

/** As many as the browser's outbox sends at once. */
const BATCH_SIZE = 10;

/** One clip open in the workbench. An edit that is not applied ends the benchmark. */
export class Tab {
  private answers: Answers;

  constructor(
    private readonly client: Client,
    readonly assignment: AssignmentView,
  ) {
    this.answers = assignment.answers;
  }

  /** With `reservation`, the clip is only fetched ahead. */
  static async open(client: Client, projectId: string, way: "claim" | "reservation" = "claim"): Promise<Tab> {
    const path = `/projects/${projectId}/${way}`;
    const { assignment } = await client.api<{ assignment: AssignmentView | null }>("POST", path);
    if (!assignment) throw new Error("The queue has run out.");
    return new Tab(client, assignment);
  }

  async start(): Promise<void> {
    await this.client.api("POST", `/assignments/${this.assignment.id}/start`);
  }

  /** A verdict on each drafted field that has none: accepted, but for these values. */
  verdicts(corrections: Values = {}): Change[] {
    return this.answers.annotations.flatMap(({ id, draft, verdicts }) =>
      Object.keys(draft ?? {})
        .filter((field) => !verdicts[field])
        .map((field) => {
          const value = corrections[field];
          return this.verdictOn(id, field, value ? { kind: "corrected", value } : { kind: "accepted" });
        }),
    );
  }

  /** Gives the first field a verdict, or takes it back. */
  toggle(): Promise<void> {
    const [first] = this.answers.annotations;
    const verdict = first?.verdicts.subject ? null : ({ kind: "accepted" } as const);
    return this.send([this.verdictOn(first?.id ?? "", "subject", verdict)]);
  }

  async send(changes: readonly Change[]): Promise<void> {
    for (let from = 0; from < changes.length; from += BATCH_SIZE) {
      const edits = changes.slice(from, from + BATCH_SIZE).map((change) => ({ id: randomUUID(), change }));
      const path = `/assignments/${this.assignment.id}/edits`;
      const { outcomes } = await this.client.api<{ outcomes: Outcome[] }>("POST", path, { edits });
      if (outcomes.some((outcome) => outcome.status !== "applied" || outcome.overtaken))
        throw new Error(`An edit was not applied: ${JSON.stringify(outcomes)}`);
      this.answers = edits.reduce(applyEdit, this.answers);
    }
  }

  /** The time spent on each chain goes with it. */
  submit(): Promise<void> {
    const activity = this.answers.annotations.map(({ id }): Change => ({
      type: "activity",
      episodeId: id,
      activeMs: 90_000,
      anchorPlayed: true,
    }));
    return this.send([...activity, { type: "submit", basedOn: versionsIn(this.answers) }]);
  }

  private verdictOn(episodeId: string, field: string, verdict: Verdict | null): Change {
    const basedOn = this.answers.annotations.find(({ id }) => id === episodeId)?.versions[field] ?? null;
    return { type: "verdict", episodeId, field, verdict, basedOn };
  }
}
