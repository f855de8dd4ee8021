import { percentile } from "../figures";

/** Measurements by name. */
export class Samples {
  private readonly byName = new Map<string, number[]>();

  add(name: string, value: number): void {
    const values = this.byName.get(name) ?? [];
    values.push(value);
    this.byName.set(name, values);
  }

  /** Adds the milliseconds that `work` takes. */
  async time<T>(name: string, work: () => Promise<T>): Promise<T> {
    const began = performance.now();
    const result = await work();
    this.add(name, performance.now() - began);
    return result;
  }

  median(name: string): number {
    return percentile(this.byName.get(name) ?? [], 0.5);
  }
}
