import type { ReactNode } from "react";
import { MAX_LABEL_LENGTH } from "@/lib/protocols/value";
import { Button } from "../ui/button";
import { Form } from "../ui/form";
import type { Desk } from "./use-desk";

export function PeoplePanel({ desk }: { desk: Desk }): ReactNode {
  const { roster } = desk.answers;

  function add(typed: string): void {
    const label = typed.trim();
    if (label !== "") desk.sheet.change([{ type: "addPerson", label }]);
  }

  return (
    <div className="flex flex-col gap-2 p-3 text-sm">
      {roster.length === 0 && <p className="text-muted">Nobody is listed yet.</p>}
      <ul className="flex flex-col gap-1">
        {roster.map(({ id, label }) => (
          <li key={id} className="user-text">
            {label}
          </li>
        ))}
      </ul>
      <Form key={roster.length} className="flex-row! gap-2!" onSubmit={(values) => add(values.text("label"))}>
        <input
          name="label"
          required
          dir="auto"
          maxLength={MAX_LABEL_LENGTH}
          aria-label="A new person"
          placeholder="[Appearance-Role(Name)]"
          className="control h-8"
        />
        <Button type="submit">Add person</Button>
      </Form>
    </div>
  );
}
