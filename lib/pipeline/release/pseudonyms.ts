/** Numbers people as they first appear. Given the last release's names, everyone keeps theirs. */
export class Pseudonyms {
  private readonly names: Map<string, string>;

  constructor(
    earlier: Readonly<Record<string, string>>,
    private readonly modelIds: ReadonlySet<string>,
  ) {
    this.names = new Map(Object.entries(earlier));
  }

  isModel(userId: string): boolean {
    return this.modelIds.has(userId);
  }

  of(userId: string): string {
    const known = this.names.get(userId);
    if (known) return known;
    const prefix = this.isModel(userId) ? "model-" : "annotator-";
    const taken = [...this.names.values()].filter((name) => name.startsWith(prefix)).length;
    const name = `${prefix}${taken + 1}`;
    this.names.set(userId, name);
    return name;
  }

  all(): Record<string, string> {
    return Object.fromEntries(this.names);
  }
}
