import { VICTIMS } from "./killer";
import type { Options } from "./options";
import type { Result } from "./soak";

const SHOWN_OF_A_KIND = 10;

/** Empty for a run that passed. */
export function problemsIn({ findings }: Result): string[] {
  return Object.entries(findings).flatMap(([kind, found]) =>
    found.slice(0, SHOWN_OF_A_KIND).map((sentence) => `${kind}: ${sentence}`),
  );
}

export function summaryOf({ faults, acknowledged, findings, work }: Result, { seed }: Options): object {
  const counts = Object.entries(findings).map(([kind, found]) => [kind, found.length] as const);
  const killed = VICTIMS.map(
    (kind) => [kind, faults.filter(({ victim }) => victim === kind).length] as const,
  );
  return {
    faults: faults.length,
    acknowledged,
    ...Object.fromEntries(counts),
    killed: Object.fromEntries(killed),
    killed_busy: faults.filter(({ wasBusy }) => wasBusy).length,
    ...work,
    seed,
  };
}
