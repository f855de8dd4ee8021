import type { ChangeEvent, ReactNode } from "react";
import type { SplitOptions } from "@/lib/pipeline/release/options";
import type { ReleaseView } from "@/lib/pipeline/release/stored-release";
import { SelectField, TextField } from "../ui/form";
import { Switch } from "../ui/switch";

/** As typed. */
export interface SplitEntry {
  train: string;
  validation: string;
  test: string;
  seed: string;
  keepFrom: string;
  ignoreGiven: boolean;
}

const NUMBERS = [
  ["train", "Train, %"],
  ["validation", "Validation, %"],
  ["test", "Test, %"],
  ["seed", "Seed"],
] as const;

/** As in the last release with splits, whose clips stay put: a test clip must not turn up in training later. */
export function firstSplitEntry(releases: readonly ReleaseView[]): SplitEntry {
  const last = releases.find(({ summary }) => summary.splits);
  const { shares = { train: 80, validation: 10, test: 10 }, seed = 1 } = last?.summary.splits ?? {};
  return {
    train: String(shares.train),
    validation: String(shares.validation),
    test: String(shares.test),
    seed: String(seed),
    keepFrom: last?.id ?? "",
    ignoreGiven: false,
  };
}

export function splitOptionsOf({
  train,
  validation,
  test,
  seed,
  keepFrom,
  ignoreGiven,
}: SplitEntry): SplitOptions {
  return {
    shares: { train: Number(train), validation: Number(validation), test: Number(test) },
    seed: Number(seed),
    keepFrom: keepFrom || undefined,
    ignoreGiven,
  };
}

interface Props {
  entry: SplitEntry;
  releases: readonly ReleaseView[];
  onChange: (entry: SplitEntry) => void;
}

export function SplitFields({ entry, releases, onChange }: Props): ReactNode {
  const earlier = releases.filter(({ summary }) => summary.splits);
  return (
    <div className="ms-6.5 flex flex-col gap-3">
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {NUMBERS.map(([name, label]) => (
          <TextField
            key={name}
            {...{ name, label }}
            type="number"
            min={0}
            step={name === "seed" ? 1 : "any"}
            value={entry[name]}
            onChange={({ target }: ChangeEvent<HTMLInputElement>) =>
              onChange({ ...entry, [name]: target.value })
            }
          />
        ))}
      </div>
      {earlier.length > 0 && (
        <SelectField
          name="keepFrom"
          label="Clips that were released before"
          value={entry.keepFrom}
          onChange={({ target }) => onChange({ ...entry, keepFrom: target.value })}
        >
          {earlier.map(({ id, summary }) => (
            <option key={id} value={id}>
              Keep the splits that they have in {summary.name}
            </option>
          ))}
          <option value="">Draw their splits anew</option>
        </SelectField>
      )}
      <Switch
        label="Honour the splits in the clips' metadata"
        help="The shares then steer only the clips that have none."
        checked={!entry.ignoreGiven}
        onChange={({ target }) => onChange({ ...entry, ignoreGiven: !target.checked })}
      />
    </div>
  );
}
