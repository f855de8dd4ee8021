import { Presets, SingleBar } from "cli-progress";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { printNote } from "./output";

const VERBS: Readonly<Record<RunView["kind"], string>> = { draft: "Drafting", convert: "Converting" };

export interface Progress {
  show(run: RunView): void;
  close(): void;
}

function statusOf({ total, waiting, failed, note }: RunView): string {
  const counts = `${total - waiting}/${total}${failed > 0 ? `, ${failed} failed` : ""}`;
  return note ? `${counts}. ${note.replace(/\p{Cc}/gu, " ")}` : counts;
}

function bar(): Progress {
  const options = { format: "{verb} {bar} {status}", barsize: 24, linewrap: true, stream: process.stderr };
  const drawn = new SingleBar(options, Presets.shades_classic);
  return {
    show(run) {
      const values = { verb: VERBS[run.kind], status: statusOf(run) };
      if (drawn.isActive) drawn.update(run.total - run.waiting, values);
      else drawn.start(run.total, run.total - run.waiting, values);
    },
    close: () => drawn.stop(),
  };
}

function lines(): Progress {
  let last = "";
  return {
    show(run) {
      const line = `${VERBS[run.kind]} ${statusOf(run)}`;
      if (line !== last) printNote(line);
      last = line;
    },
    close: () => undefined,
  };
}

/** On standard error: a bar on a terminal, and otherwise a line for each change. */
export function runProgress(): Progress {
  return process.stderr.isTTY ? bar() : lines();
}
