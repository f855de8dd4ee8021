import { type ChildProcess, spawn } from "node:child_process";
import path from "node:path";
import { config } from "@/lib/platform/config";
import { printNote } from "./output";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5_000;
const STEADY_AFTER_MS = 10_000;
const KILL_AFTER_MS = 10_000;

export interface ChildSpec {
  /** For people: "The worker". */
  name: string;
  /** A file in dist/. */
  script: string;
  /** Asked for at every start. */
  args: () => string[];
  nodeOptions?: string[];
  env: NodeJS.ProcessEnv;
  /** Drops its standard output, which otherwise joins standard error. */
  quiet?: boolean;
}

export interface Supervised {
  /** The process as first started. */
  first: ChildProcess;
  stop(): Promise<void>;
}

/** Keeps a child running until `stop`, pausing longer each time that it dies young. */
export function supervise(spec: ChildSpec): Supervised {
  let pause = FIRST_PAUSE_MS;
  let restart: NodeJS.Timeout | undefined;
  let stopping = false;

  function launch(): { child: ChildProcess; ended: Promise<void> } {
    const startedAt = Date.now();
    const script = path.join(config.programFolder, "dist", spec.script);
    // Detached, so that Ctrl-C reaches the parent alone, which stops things in order. The channel closes
    // however the parent ends, and the child then stops itself.
    const child = spawn(process.execPath, [...(spec.nodeOptions ?? []), script, ...spec.args()], {
      cwd: config.programFolder,
      env: spec.env,
      detached: true,
      stdio: ["ignore", spec.quiet ? "ignore" : process.stderr, process.stderr, "ipc"],
    });
    const ended = new Promise<string>((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.once("exit", (code, signal) => resolve(signal ?? `exit code ${String(code)}`));
    }).then((cause) => {
      if (stopping) return;
      if (Date.now() - startedAt > STEADY_AFTER_MS) pause = FIRST_PAUSE_MS;
      restart = setTimeout(() => {
        printNote(`${spec.name} ended (${cause}). Starting it again.`);
        current = launch();
      }, pause);
      pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
    });
    return { child, ended };
  }

  let current = launch();
  return {
    first: current.child,
    async stop() {
      stopping = true;
      clearTimeout(restart);
      const { child, ended } = current;
      child.kill("SIGTERM");
      const deadline = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
      await ended;
      clearTimeout(deadline);
    },
  };
}
