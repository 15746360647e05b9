import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import { Button } from "./Button";

export type Tone = "good" | "hold" | "cut";

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** Completes "Could not load …". */
  what: string;
  placeholder?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** Shows the data only once it is there, so a failed load never passes for an empty one. */
export function Loaded<Data>({ query, what, placeholder, children }: LoadedProps<Data>) {
  if (query.isPending) return placeholder === undefined ? <Skeleton /> : placeholder;
  return (
    <>
      {query.error && (
        <Failure
          title={`Could not ${query.isRefetchError ? "update" : "load"} ${what}`}
          message={query.error.message}
          onRetry={() => void query.refetch()}
        />
      )}
      {query.data !== undefined && children(query.data)}
    </>
  );
}

export function Failure(props: { title: string; message: string; onRetry: () => void }) {
  return (
    <div role="alert">
      <Callout
        tone="cut"
        title={props.title}
        action={<Button onClick={props.onRetry}>Retry</Button>}
      >
        {props.message}
      </Callout>
    </div>
  );
}

export function Refusal({ error, id }: { error: Error | null; id?: string }) {
  return (
    error && (
      <p role="alert" id={id} className="refusal">
        {error.message}
      </p>
    )
  );
}

interface CalloutProps {
  tone: Tone;
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone, icon: Icon = CircleAlert, title, action, children }: CalloutProps) {
  return (
    <div className={`callout tone-${tone}`}>
      <Icon />
      <div className="grow">
        <strong>{title}</strong>
        {children && <p>{children}</p>}
      </div>
      {action}
    </div>
  );
}

export function Skeleton() {
  return (
    <div role="status" aria-label="Loading" className="stack skeleton">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ icon: Icon, title, action, children }: Omit<CalloutProps, "tone">) {
  return (
    <div className="stack empty">
      {Icon && <Icon />}
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

/** A share from 0 to 1, or null for work whose size is unknown. */
export function Meter({
  label,
  share,
  tone,
}: {
  label: string;
  share: number | null;
  tone?: Tone;
}) {
  const percent = share === null ? undefined : Math.round(Math.min(share, 1) * 100);
  return (
    <div
      role="progressbar"
      className={`meter tone-${tone ?? "good"}`}
      aria-label={label}
      aria-valuenow={percent}
    >
      <div style={{ width: `${percent ?? 100}%` }} />
    </div>
  );
}
