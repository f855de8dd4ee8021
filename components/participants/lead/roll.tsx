import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Section } from "@/components/shell/section";
import { Button, buttonClass } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/form";
import { apiUrl } from "@/lib/client/api";
import type { LinkView } from "@/lib/pipeline/participants/links";
import type { RollEntry } from "@/lib/pipeline/participants/roll";
import { ErasureDialog } from "./erasure";
import { HeldTexts } from "./held-texts";
import { RollRow } from "./roll-row";

const PAGE_SIZE = 50;
const HEADINGS = ["Participant", "Link", "Progress", "Flags", "Time taken", "Consent"];

interface Props {
  projectId: string;
  entries: readonly RollEntry[];
  links: readonly LinkView[];
  noun: string;
}

function matches({ prolificId, reference, rater, completionCode }: RollEntry, search: string): boolean {
  return [prolificId, reference, rater, completionCode]
    .join(" ")
    .toLowerCase()
    .includes(search.trim().toLowerCase());
}

export function Roll({ projectId, entries, links, noun }: Props): ReactNode {
  const [linkId, setLinkId] = useState("");
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(PAGE_SIZE);
  const [toErase, setToErase] = useState<RollEntry>();
  const found = entries.filter((entry) => ["", entry.linkId].includes(linkId) && matches(entry, search));
  const payments = apiUrl(`/projects/${projectId}/participants/payments`, { link: linkId || undefined });

  const table = (
    <div className="overflow-x-auto">
      <table className="w-full text-sm">
        <thead>
          <tr className="text-muted">
            {HEADINGS.map((heading) => (
              <th key={heading} scope="col" className="pr-4 pb-2 text-start font-medium whitespace-nowrap">
                {heading}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {found.slice(0, shown).map((entry) => (
            <RollRow key={entry.id} {...{ projectId, entry, noun }} onErase={() => setToErase(entry)} />
          ))}
        </tbody>
      </table>
    </div>
  );

  return (
    <>
      <HeldTexts {...{ projectId, noun }} held={entries.filter(({ item }) => item?.heldText).reverse()} />
      <Section title="Who has joined" intro="Flags are reasons to look at a record. They reject nothing.">
        <div className="flex flex-wrap items-end gap-2">
          <SelectField
            name="link"
            label="Link"
            value={linkId}
            onChange={(event) => setLinkId(event.target.value)}
          >
            <option value="">All links</option>
            {links.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </SelectField>
          <TextField
            name="search"
            type="search"
            label="Find by id or code"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <a href={payments} download className={buttonClass({ className: "ms-auto h-9" })}>
            <Download aria-hidden />
            CSV for payment
          </a>
        </div>
        {found.length > 0 ? (
          table
        ) : (
          <p className="text-muted">{entries.length > 0 ? "Nobody matches." : "Nobody has joined yet."}</p>
        )}
        {found.length > shown && (
          <Button className="self-start" onClick={() => setShown(shown + PAGE_SIZE)}>
            Show more ({found.length - shown} left)
          </Button>
        )}
      </Section>
      {toErase && (
        <ErasureDialog
          projectId={projectId}
          who={toErase.reference}
          knownAs={toErase.prolificId ?? undefined}
          onClose={() => setToErase(undefined)}
        />
      )}
    </>
  );
}
