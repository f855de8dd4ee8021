// Freezes the sample's clips with and without videos and splits, and loads each release with the real `datasets`.
// Usage: npx tsx testing/check-datasets.ts PYTHON
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { withDataFolder } from "@/cli/data-folder";
import { storeChains } from "@/lib/pipeline/intake/chains";
import { importFolder } from "@/lib/pipeline/intake/folder";
import { localFile, scanFolder } from "@/lib/pipeline/intake/local-files";
import { createProject } from "@/lib/pipeline/projects";
import { authorize, OPERATOR } from "@/lib/team/access";
import { released } from "./releases";
import { approveAll, personIn, verifyNext } from "./study";

const SAMPLES = path.join(import.meta.dirname, "..", "samples");

/** Ids that a loader could take for a date, a pattern or an address. The last has no subtitles. */
const CLIP_IDS = { "closing-time": "2024-05-01", "the-gift": "[train] 贈り物", "results-day": "a::b #1" };

/** One of the sample's drafts breaks the tactic rule on purpose. */
const NO_REGULATION = {
  tactic_type: { kind: "rejected" },
  target_affect_state: { kind: "rejected" },
} as const;

const RELEASES = [
  { name: "plain" },
  { name: "splits", splits: {} },
  { name: "videos", videos: true },
  { name: "videos-and-splits", videos: true, splits: {} },
  { name: "empty-split", videos: true, splits: { shares: { train: 50, validation: 0, test: 50 } } },
];

function copySamples(folder: string): void {
  fs.mkdirSync(folder);
  let drafts = fs.readFileSync(path.join(SAMPLES, "drafts.jsonl"), "utf8");
  for (const [scene, id] of Object.entries(CLIP_IDS)) {
    for (const ending of scene === "results-day" ? [".mp4"] : [".mp4", ".vtt"]) {
      fs.copyFileSync(path.join(SAMPLES, "clips", scene + ending), path.join(folder, id + ending));
    }
    drafts = drafts.replaceAll(`"${scene}`, `"${id}`);
  }
  fs.writeFileSync(path.join(folder, "..", "drafts.jsonl"), drafts);
}

async function freezeAll(home: string): Promise<void> {
  copySamples(path.join(home, "clips"));
  const { id } = await createProject(OPERATOR, { name: 'Odd: "name" # <b>' });
  await importFolder(OPERATOR, id, await scanFolder(path.join(home, "clips")));
  const { project } = await authorize(OPERATOR, id, "import");
  await storeChains(project, await localFile(home, "drafts.jsonl"), {
    author: "drafts.jsonl",
    keepsDrafts: true,
  });
  const annotator = await personIn(id, "annotator");
  for (let done = 0; done < Object.keys(CLIP_IDS).length; done++)
    await verifyNext(annotator, id, NO_REGULATION);
  await approveAll(await personIn(id, "lead"), id);
  for (const options of RELEASES) await released(id, home, options);
}

const [python] = process.argv.slice(2);
if (!python) {
  console.error("Name a Python that has the datasets library.");
  process.exit(2);
}

// Never in a database that holds real work.
delete process.env.DATABASE_URL;
const home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-datasets-"));
fs.chmodSync(home, 0o755);
try {
  await withDataFolder({ data: path.join(home, "data") }, () => freezeAll(home));
  const folders = RELEASES.map(({ name }) => path.join(home, name));
  const { status, error } = spawnSync(
    python,
    [path.join(import.meta.dirname, "check-datasets.py"), ...folders],
    {
      stdio: "inherit",
      env: { ...process.env, HF_HOME: path.join(home, "cache"), HF_HUB_OFFLINE: "1" },
    },
  );
  if (error) console.error(`${python}: ${error.message}`);
  process.exitCode = status ?? 1;
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
