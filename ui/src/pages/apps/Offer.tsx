import { useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { Link } from "wouter";

import { Callout } from "../../components/States";
import { count } from "../../text/format";
import { appShowsQuery } from "./queries";

/** Points to the shows that the listener's apps have and Podmill lacks, if there are any. */
export function Offer() {
  const { data: shows = [] } = useQuery(appShowsQuery);
  const offered = shows.filter(({ state }) => state === "offered").length;
  const see = (
    <Link to="/apps" className="button">
      See {offered === 1 ? "it" : "them"}
    </Link>
  );
  return (
    offered > 0 && (
      <Callout
        tone="good"
        icon={RefreshCw}
        title={`Found ${count(offered, "show")} in your apps`}
        action={see}
      />
    )
  );
}
