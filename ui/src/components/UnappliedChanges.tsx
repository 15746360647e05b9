import { useQuery } from "@tanstack/react-query";

import { api, body } from "../api/client";
import { count } from "../text/format";
import { Button } from "./Button";
import { useAction } from "./Notices";

/** Stays in view on the pages whose changes leave finished episodes waiting for a recut. */
export function UnappliedChanges() {
  const { data: waiting } = useQuery({
    queryKey: ["unapplied"],
    queryFn: async () => {
      const params = { query: { limit: 500 } };
      const { episodes } = await body(api.GET("/episodes/pending-recuts", { params }));
      return episodes.filter(({ status }) => status === "completed").length;
    },
  });
  const apply = useAction(() => api.POST("/episodes/pending-recuts/apply"), "Recuts queued");
  return (
    !!waiting && (
      <div className="spread unapplied below">
        Saved, but not yet in the audio of {count(waiting, "episode")}
        <Button look="soft" busy={apply.isPending} onClick={() => apply.mutate()}>
          Apply all
        </Button>
      </div>
    )
  );
}
