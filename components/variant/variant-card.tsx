import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { canBeVaried } from "@/lib/protocols/variant/faults";
import { Section } from "../shell/section";
import { ButtonLink } from "../ui/button";

/** The way from the settings to the editor. */
export function VariantCard({ project }: { project: ProjectView }): ReactNode {
  if (!canBeVaried(protocolById(project.protocol))) return null;
  return (
    <div className="max-w-xl">
      <Section
        title="Fields and labels"
        intro="Change the lists of labels, switch fields off, or add text and choice fields of your own."
      >
        <ButtonLink href={`/projects/${project.id}/variant`} className="self-start">
          Change fields and labels
        </ButtonLink>
      </Section>
    </div>
  );
}
