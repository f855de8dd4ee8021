"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { VariantRequest, VariantView } from "@/lib/pipeline/variant/variants";
import { protocolById } from "@/lib/protocols/registry";
import { changesIn } from "@/lib/protocols/variant/changes";
import { canBeVaried, faultsIn, type VariableProtocol } from "@/lib/protocols/variant/faults";
import type { Variant } from "@/lib/protocols/variant/variant";
import { Section } from "../shell/section";
import { Loaded } from "../ui/states";
import { useUnsaved } from "../ui/use-unsaved";
import { AddedFields } from "./added-fields";
import type { Editor } from "./editor";
import { FieldSwitches } from "./field-switches";
import { LabelListEditor } from "./label-list";
import { SaveBar } from "./save-bar";

interface Props {
  project: ProjectView;
  userId: string;
}

function VariantEditor({
  project,
  userId,
  protocol,
  saved,
}: Props & { protocol: VariableProtocol; saved: VariantView }): ReactNode {
  const [unsaved, setUnsaved] = useUnsaved<VariantRequest>(
    `variant:${userId}:${project.id}`,
    "the fields and labels",
  );
  const variant = unsaved?.variant ?? saved.variant;

  function change(after: Variant): void {
    const isAsSaved = changesIn({ protocol, before: saved.variant, after, usage: [] }).length === 0;
    setUnsaved(isAsSaved ? null : { variant: after, basedOn: unsaved?.basedOn ?? saved.version });
  }

  const editor: Editor = { protocol, saved, variant, faults: faultsIn(protocol, variant), change };
  return (
    <>
      <div className="grid items-start gap-5 lg:grid-cols-2">
        {protocol.variability.lists.map((list) => (
          <Section
            key={list.key}
            title={list.title}
            intro="Type over a label to rename it, and its answers follow. Questions list the labels in this order."
          >
            <LabelListEditor editor={editor} list={list} />
          </Section>
        ))}
        <Section
          title="Fields"
          intro="A field that is off is not drafted, shown, asked about or released. Its answers are kept."
        >
          <FieldSwitches editor={editor} form={protocol.form({ ...project.settings, variant: undefined })} />
        </Section>
      </div>
      <Section
        title="Added fields"
        intro="They are drafted, checked, compared and released like the others. No question asks about them."
      >
        <AddedFields editor={editor} />
      </Section>
      <SaveBar projectId={project.id} editor={editor} unsaved={unsaved} setUnsaved={setUnsaved} />
    </>
  );
}

export function VariantScreen({ project, userId }: Props): ReactNode {
  const protocol = protocolById(project.protocol);
  const query = useQuery({
    queryKey: projectKey(project.id, "variant"),
    queryFn: () => api<VariantView>("GET", `/projects/${project.id}/variant`),
  });
  if (!canBeVaried(protocol)) return null;
  return (
    <Loaded query={query}>{(saved) => <VariantEditor {...{ project, userId, protocol, saved }} />}</Loaded>
  );
}
