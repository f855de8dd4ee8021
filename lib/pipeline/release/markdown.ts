/** Anyone's text as one line that Markdown shows as it is: no tag, link, formula or table cell begins in it. */
export function plainText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\`*_[\]<>&|#~$!@]|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .trim();
}

type Cell = string | number;

/** The first row is the heading. */
export function markdownTable([heading = [], ...rows]: readonly (readonly Cell[])[]): string {
  const written = (cell: Cell): string =>
    typeof cell === "number" ? cell.toLocaleString("en") : plainText(cell);
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const rule = heading.map((_, column) => (typeof rows[0]?.[column] === "number" ? "--:" : "---"));
  return [heading.map(written), rule, ...rows.map((row) => row.map(written))].map(line).join("\n");
}
