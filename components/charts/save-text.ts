const FILE_TYPES = { svg: "image/svg+xml", csv: "text/csv" };

/** Hands the browser a file to download, named after its title. */
export function saveText(text: string, title: string, extension: keyof typeof FILE_TYPES): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: FILE_TYPES[extension] }));
  link.download = `${title.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
