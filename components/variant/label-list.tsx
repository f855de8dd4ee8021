import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Label, labelOf } from "@/lib/protocols/field";
import { mergedId } from "@/lib/protocols/roster";
import {
  withLabelAdded,
  withLabelMoved,
  withLabelRemoved,
  withLabelRenamed,
  withLabelRestored,
  withLabels,
} from "@/lib/protocols/variant/editing";
import { faultInLabel } from "@/lib/protocols/variant/faults";
import { isUsed, type Uses, usesOfLabel } from "@/lib/protocols/variant/usage";
import { isOffered, type LabelList, labelsOn } from "@/lib/protocols/variant/variant";
import { Button, IconButton } from "../ui/button";
import { describeUses, type Editor, faultAt } from "./editor";
import { MappingDialog } from "./mapping-dialog";
import { NameInput } from "./name-input";

interface Listing {
  list: LabelList;
  labels: readonly Label[];
  saved: readonly Label[];
  setLabels: (labels: readonly Label[]) => void;
}

interface RowProps extends Listing {
  entry: Label;
  uses: Uses;
  fault: string | undefined;
}

function LabelRow({ list, labels, saved, setLabels, entry, uses, fault }: RowProps): ReactNode {
  const [isMapping, setMapping] = useState(false);
  const { id } = entry;
  const offered = labels.filter(isOffered);
  const name = labelOf(saved, id);
  const needed = list.needed?.[id];
  const notes = [
    name !== entry.label && saved.some((each) => each.id === id) && `was ${name}`,
    describeUses(uses),
  ];
  return (
    <li className="flex flex-wrap items-start gap-x-2">
      <div className="flex w-64 max-w-full">
        <NameInput
          label={`Label ${name}`}
          value={entry.label}
          fault={fault}
          onChange={(label) => setLabels(withLabelRenamed(labels, id, label))}
        />
      </div>
      <div className="flex h-8 items-center">
        <IconButton
          icon={ArrowUp}
          label={`Move ${name} up`}
          disabled={offered[0] === entry}
          onClick={() => setLabels(withLabelMoved(labels, id, -1))}
        />
        <IconButton
          icon={ArrowDown}
          label={`Move ${name} down`}
          disabled={offered.at(-1) === entry}
          onClick={() => setLabels(withLabelMoved(labels, id, 1))}
        />
        <IconButton
          icon={Trash2}
          label={`Remove ${name}`}
          disabled={needed !== undefined}
          onClick={() => (isUsed(uses) ? setMapping(true) : setLabels(withLabelRemoved(labels, id)))}
        />
      </div>
      <p className="user-text min-w-0 flex-1 basis-32 pt-1.5 text-xs text-muted">
        {[...notes, needed].filter(Boolean).join(" · ")}
      </p>
      {isMapping && (
        <MappingDialog
          label={entry}
          uses={uses}
          others={offered.filter((other) => other !== entry)}
          onRemove={(mergedInto) => setLabels(withLabelRemoved(labels, id, mergedInto))}
          onClose={() => setMapping(false)}
        />
      )}
    </li>
  );
}

function NewLabel({ list, labels, saved, setLabels }: Listing): ReactNode {
  const [text, setText] = useState("");
  const offered = labels.filter(isOffered).map(({ label }) => label);
  const fault = text.trim() === "" ? undefined : faultInLabel(list, text.trim(), offered);
  const canAdd = text.trim() !== "" && !fault;
  return (
    <form
      className="flex items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        setLabels(withLabelAdded(labels, text, saved));
        setText("");
      }}
    >
      <div className="flex w-64 min-w-0">
        <NameInput
          label={`New label in ${list.title}`}
          placeholder="A new label"
          value={text}
          fault={fault}
          onChange={setText}
        />
      </div>
      <Button type="submit" disabled={!canAdd}>
        <Plus aria-hidden />
        Add
      </Button>
    </form>
  );
}

function RemovedLabels({ labels, setLabels }: Listing): ReactNode {
  const removed = labels.filter((entry) => !isOffered(entry));
  if (removed.length === 0) return null;
  return (
    <ul aria-label="Removed labels" className="flex flex-col gap-1.5 border-t pt-3 text-sm">
      {removed.map(({ id, label }) => (
        <li key={id} className="flex items-center gap-3">
          <span className="user-text min-w-0 text-muted">
            <del>{label}</del> is read as {labelOf(labels, mergedId(labels, id))}
          </span>
          <Button
            small
            aria-label={`Put back ${label}`}
            onClick={() => setLabels(withLabelRestored(labels, id))}
          >
            Put back
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function LabelListEditor({ editor, list }: { editor: Editor; list: LabelList }): ReactNode {
  const { variant, saved, faults } = editor;
  const labels = labelsOn(list, variant);
  const listing: Listing = {
    list,
    labels,
    saved: labelsOn(list, saved.variant),
    setLabels: (next) => editor.change(withLabels(variant, list.key, next)),
  };
  const path = `labels.${list.key}`;
  const fault = faultAt(faults, path);
  return (
    <div className="flex flex-col gap-3">
      <ul aria-label={`Labels in ${list.title}`} className="flex flex-col gap-1.5 empty:hidden">
        {labels.map(
          (entry, index) =>
            isOffered(entry) && (
              <LabelRow
                key={entry.id}
                {...listing}
                entry={entry}
                uses={usesOfLabel(saved.usage, list, variant, entry.id)}
                fault={faultAt(faults, `${path}.${index}`)}
              />
            ),
        )}
      </ul>
      <NewLabel {...listing} />
      {fault && <p className="text-xs text-bad">{fault}</p>}
      <RemovedLabels {...listing} />
    </div>
  );
}
