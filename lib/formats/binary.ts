const AS_CSV = 'Open it, and save the sheet as "CSV UTF-8".';

const SIGNATURES: readonly (readonly [opening: RegExp, message: string])[] = [
  [
    /^PK\x03\x04.*(xl\/|opendocument\.spreadsheet|\.iwa)/s,
    `This is a spreadsheet, not a text file. ${AS_CSV}`,
  ],
  [/^PK\x03\x04.*word\//s, "This is a Word document, not a text file. Save it as plain text."],
  [
    /^PK\x03\x04/,
    "This is a ZIP archive or a workbook, not a text file. Unpack it, or save the sheet as CSV.",
  ],
  [/^\xd0\xcf\x11\xe0/, `This is an Office file, not a text file. ${AS_CSV}`],
  [/^\x1f\x8b/, "This is compressed with gzip, not a text file. Unpack it first."],
  [/^PAR1[\0-\x1f]/, "This is a Parquet file, not a text file. Save it as CSV or JSON Lines."],
  [/^%PDF-/, "This is a PDF, not a text file."],
  [/^\{\\rtf/, "This is rich text (RTF). Save it as plain text."],
];

/** What to do about a file that its first bytes show to be something other than plain text. */
export function adviceOnBinary(bytes: Uint8Array): string | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 4096));
  return SIGNATURES.find(([signature]) => signature.test(opening))?.[1];
}
