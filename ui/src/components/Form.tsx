import { useMutation } from "@tanstack/react-query";
import { useRef, type ReactNode } from "react";

import { Button } from "./Button";
import { Refusal } from "./States";

interface Props {
  verb: string;
  submit: () => Promise<unknown>;
  children: ReactNode;
}

export function Form({ verb, submit, children }: Props) {
  // The button is busy only from the next render, which a double click can beat.
  const isSent = useRef(false);
  const sending = useMutation({
    mutationFn: submit,
    onSettled: () => void (isSent.current = false),
  });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isSent.current) sending.mutate();
        isSent.current = true;
      }}
    >
      {children}
      <Refusal error={sending.error} />
      <Button type="submit" look="primary" busy={sending.isPending}>
        {verb}
      </Button>
    </form>
  );
}
