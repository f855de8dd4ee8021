/** `1 clip`, `1,125 chains`. */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Counting what is open to one person means looking at each thing, so it stops here. */
export const MANY = 100;

/** `7 clips`, `100+ clips`. */
export function countedUpToMany(count: number, noun: string): string {
  return count < MANY ? counted(count, noun) : `${MANY}+ ${noun}s`;
}
