import { useQuery } from "@tanstack/react-query";
import { ChartColumn, Inbox, LibraryBig, ListOrdered, Search, Settings2 } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { useActivityStream } from "../api/activity";
import { heldQuery } from "../api/queries";
import { Notices } from "../components/Notices";
import { DockedPlayer } from "../player/DockedPlayer";
import { Boundary } from "./Boundary";
import { Brand } from "./Brand";
import "./shell.css";

const PLACES = [
  { to: "/", label: "Library", icon: LibraryBig, covers: /^\/($|shows|add)/ },
  { to: "/queue", label: "Queue", icon: ListOrdered },
  { to: "/search", label: "Search", icon: Search },
  { to: "/review", label: "Review", icon: Inbox },
  { to: "/statistics", label: "Statistics", icon: ChartColumn, className: "with-room" },
  { to: "/settings", label: "Settings", icon: Settings2 },
];

export function Shell({ children }: { children: ReactNode }) {
  const [location] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(location);
  useActivityStream();

  useEffect(() => {
    if (shown.current === location) return;
    shown.current = location;
    // As on loading a document: a screen reader and the Tab key start from the new page's top.
    main.current?.focus({ preventScroll: true });
  }, [location]);

  useEffect(() => {
    // The router sends this for a link. After Back, the browser restores the old place by itself.
    const toTop = () => scrollTo(0, 0);
    addEventListener("pushState", toTop);
    return () => removeEventListener("pushState", toTop);
  }, []);

  return (
    <div className="shell">
      <Navigation location={location} />
      <main ref={main} tabIndex={-1}>
        <Boundary key={location}>{children}</Boundary>
      </main>
      <div className="dock">
        <Notices />
        <DockedPlayer />
      </div>
    </div>
  );
}

function Navigation({ location }: { location: string }) {
  const held = useQuery(heldQuery(0, 1)).data?.count;
  return (
    <nav className="navigation" aria-label="Main">
      <Brand />
      {PLACES.map(({ to, label, icon: Icon, covers, className }) => (
        <Link
          key={to}
          to={to}
          className={className}
          aria-current={(covers?.test(location) ?? location === to) ? "page" : undefined}
        >
          <Icon />
          {label}
          {to === "/review" && !!held && <span className="tally">{held > 99 ? "99+" : held}</span>}
        </Link>
      ))}
    </nav>
  );
}
