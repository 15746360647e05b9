import { ChevronLeft } from "lucide-react";
import { useId, type ReactNode } from "react";
import { Link } from "wouter";

interface Props {
  title: string;
  back?: { to: string; label: string };
  actions?: ReactNode;
  /** Whether the children bring the page's `h1`. */
  ownHeading?: boolean;
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, back, actions, ownHeading, wide, children }: Props) {
  return (
    <div className={wide ? "page wide" : "page"}>
      <title>{`${title} · Podmill`}</title>
      {back && (
        <Link to={back.to} className="button plain back">
          <ChevronLeft />
          <span className="one-line">{back.label}</span>
        </Link>
      )}
      {!ownHeading && (
        <div className="spread">
          <h1>{title}</h1>
          {actions}
        </div>
      )}
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  note?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, note, action, children }: SectionProps) {
  const id = useId();
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="spread">
        <div>
          <h2 id={id}>{title}</h2>
          {note && <p className="meta">{note}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
