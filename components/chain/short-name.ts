/** `[Green Apron-Baker(Nia)]` is `Nia` where room is short, and `[Green Apron-Baker]` is `Baker`. */
export function shortName(label: string): string {
  const inner = /^\[(.*)\]$/s.exec(label)?.[1];
  if (inner === undefined) return label;
  const name = /[(（]([^()（）]+)[)）]$/.exec(inner)?.[1] ?? inner.slice(inner.lastIndexOf("-") + 1);
  return name.trim() || label;
}
