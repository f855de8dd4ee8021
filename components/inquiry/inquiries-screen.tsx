"use client";

import { Bot, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { InquiryList, InquiryView } from "@/lib/pipeline/inquiry/list";
import type { ProjectView } from "@/lib/pipeline/projects";
import { titleOfInquiry } from "@/lib/protocols/inquiry-words";
import { protocolById } from "@/lib/protocols/registry";
import { STUDY_SCREENS } from "../study/study-screens";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState, Loaded } from "../ui/states";
import { InquireDialog } from "./inquire-dialog";
import { InquiryRow } from "./inquiry-row";
import { useInquiries } from "./use-inquiries";

interface Props {
  project: ProjectView;
  isAdmin: boolean;
}

function Inquiries({ project, isAdmin, kinds, inquiries }: Props & InquiryList): ReactNode {
  const [dialog, setDialog] = useState<{ earlier?: InquiryView }>();
  const place = { projectId: project.id, unit: protocolById(project.protocol).nouns.item };
  const ModelResults = STUDY_SCREENS[project.protocol]?.ModelResults;
  if (kinds.length === 0) return <Notice>This protocol has no questions for models.</Notice>;
  return (
    <>
      <div>
        <Button variant="primary" onClick={() => setDialog({})}>
          <Play aria-hidden /> Ask a model…
        </Button>
      </div>
      {inquiries.length === 0 ? (
        <div className="card">
          <EmptyState
            icon={Bot}
            title="No model has been asked yet"
            text={`You see an estimate first, and can try a model on a few ${place.unit}s.`}
          />
        </div>
      ) : (
        <ul aria-label="Inquiries" className="card divide-y">
          {inquiries.map((inquiry) => (
            <InquiryRow
              key={inquiry.id}
              {...place}
              inquiry={inquiry}
              title={titleOfInquiry(kinds, inquiry)}
              onGoOn={() => setDialog({ earlier: inquiry })}
            />
          ))}
        </ul>
      )}
      {ModelResults && <ModelResults project={project} />}
      {dialog && (
        <InquireDialog {...place} {...dialog} {...{ isAdmin, kinds }} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}

export function InquiriesScreen(props: Props): ReactNode {
  return (
    <Loaded query={useInquiries(props.project.id)}>{(list) => <Inquiries {...props} {...list} />}</Loaded>
  );
}
