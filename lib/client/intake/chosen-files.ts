import { isClutter } from "@/lib/formats/file-names";

export const UNREADABLE_FILE =
  "The browser cannot read this file. It may have been moved or changed since it was chosen.";

export function filesOfInput(files: FileList | null): Map<string, File> {
  return new Map(Array.from(files ?? [], (file) => [file.webkitRelativePath || file.name, file]));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Browsers hand a folder out a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

async function collect(entry: FileSystemEntry, into: Map<string, File>): Promise<void> {
  if (entry.isDirectory) {
    for (const child of await childrenOf(entry as FileSystemDirectoryEntry)) {
      if (!isClutter(child.name)) await collect(child, into);
    }
    return;
  }
  const file = await new Promise<File>((resolve, reject) =>
    (entry as FileSystemFileEntry).file(resolve, reject),
  );
  into.set(entry.fullPath.slice(1), file);
}

/** The dropped files by path, those inside dropped folders too. */
export async function filesOfDrop({ items, files }: DataTransfer): Promise<Map<string, File>> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (entries.length === 0) return filesOfInput(files);
  const found = new Map<string, File>();
  for (const entry of entries) await collect(entry, found);
  return found;
}

/** The same for a file that is chosen again unchanged. */
export function fingerprintOf(path: string, { size, lastModified }: File): string {
  return `${size} ${lastModified} ${path}`;
}
