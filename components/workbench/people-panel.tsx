import { type KeyboardEvent, type ReactNode, useState } from "react";
import { labelOf, type Person } from "@/lib/protocols/field";
import { mergedId } from "@/lib/protocols/roster";
import { MAX_LABEL_LENGTH } from "@/lib/protocols/value";
import { Button } from "../ui/button";
import { Form } from "../ui/form";
import { isComposing } from "../ui/shortcuts";
import type { Desk } from "./use-desk";

function PersonRow({
  desk,
  person: { id, label },
  first,
}: {
  desk: Desk;
  person: Person;
  first: boolean;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [into, setInto] = useState("");
  const others = desk.answers.roster.filter((other) => other.id !== id);

  function rename(): void {
    const name = typed?.trim();
    setTyped(undefined);
    if (!name || name === label) return;
    // Giving someone another's name says that they are one.
    const namesake = others.find((other) => other.label === name);
    desk.sheet.change([
      namesake ? { type: "mergePerson", id, into: namesake.id } : { type: "renamePerson", id, label: name },
    ]);
  }

  return (
    <li className="flex gap-1.5">
      <input
        autoFocus={first}
        dir="auto"
        aria-label={`Name of ${label}`}
        maxLength={MAX_LABEL_LENGTH}
        value={typed ?? label}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={rename}
        onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && rename()}
        className="control h-7 py-0"
      />
      {others.length > 0 && (
        <select
          aria-label={`${label} is the same as`}
          value={into}
          onChange={(event) => setInto(event.target.value)}
          className="control h-7 w-28 shrink-0 px-1 py-0 text-muted"
        >
          <option value="">Same as…</option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {other.label}
            </option>
          ))}
        </select>
      )}
      {others.some((other) => other.id === into) && (
        <Button small className="h-7!" onClick={() => desk.sheet.change([{ type: "mergePerson", id, into }])}>
          Merge
        </Button>
      )}
    </li>
  );
}

/** The roster. A new name or a merge shows in every chain at once, and is this person's own until verified. */
export function PeoplePanel({ desk, onLeave }: { desk: Desk; onLeave: () => void }): ReactNode {
  const { roster } = desk.answers;
  const everyone = desk.sheet.state.answers.roster;
  const [name, setName] = useState("");

  function add(): void {
    const label = name.trim();
    if (label !== "" && !roster.some((person) => person.label === label)) desk.addPerson(label);
    setName("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event)) return;
    if (event.target instanceof HTMLElement) event.target.blur();
    onLeave();
  }

  return (
    <section
      aria-label="People"
      onKeyDown={onKeyDown}
      className="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto p-3 text-sm"
    >
      <ul className="flex flex-col gap-1.5">
        {roster.map((person, index) => (
          <PersonRow key={person.id} desk={desk} person={person} first={index === 0} />
        ))}
        {everyone
          .filter((person) => person.mergedInto !== undefined)
          .map(({ id, label }) => (
            <li key={id} className="flex items-center gap-1.5 text-muted">
              <span className="user-text flex-1">
                {label} is now {labelOf(roster, mergedId(everyone, id))}
              </span>
              <Button small onClick={() => desk.sheet.change([{ type: "mergePerson", id, into: null }])}>
                Separate
              </Button>
            </li>
          ))}
      </ul>
      <Form className="flex-row! gap-1.5!" onSubmit={add}>
        <input
          autoFocus={roster.length === 0}
          required
          dir="auto"
          aria-label="A new person"
          placeholder="[Appearance-Role(Name)]"
          maxLength={MAX_LABEL_LENGTH}
          value={name}
          onChange={(event) => setName(event.target.value)}
          className="control h-7 py-0"
        />
        <Button type="submit" small className="h-7! w-28">
          Add person
        </Button>
      </Form>
      <p className="text-xs text-muted">
        A new name or a merge carries through your chains. Esc goes back to the form.
      </p>
    </section>
  );
}
