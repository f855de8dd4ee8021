import { BaseSequencer, type TestSpecification } from "vitest/node";

const startsProcesses = ({ moduleId }: TestSpecification) =>
  Number(/\/(cli|soak)\/.*\.db\.test\.ts$/.test(moduleId));

/** Vitest takes a long file for a slow one. These are short and slow, and would end the run alone. */
export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => startsProcesses(b) - startsProcesses(a));
  }
}
