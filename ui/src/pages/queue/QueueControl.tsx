import { useQuery } from "@tanstack/react-query";

import type { Schemas } from "../../api/client";
import { feedsQuery } from "../../api/queries";
import { SavedNumber, SavedSelect } from "../../components/SavedFields";
import { count } from "../../text/format";
import { ORDER_HELP, ORDERS } from "../../text/words";
import { bindSettings } from "../settings/bind";

export function QueueControl({ settings }: { settings: Schemas["SettingsReply"] }) {
  const bind = bindSettings(settings);
  const pinned = useQuery(feedsQuery).data?.filter((feed) => feed.queueOrder).length;
  return (
    <div className="card divided">
      <SavedNumber
        label="New release boost"
        help="For episodes from the last 48 hours."
        {...bind("queueFreshBoost")}
      />
      <SavedNumber
        label="Request boost"
        help="For a single episode that you ask for."
        {...bind("queueManualBoost")}
      />
      <SavedNumber
        label="Bulk boost"
        help="For episodes that you add many at a time."
        {...bind("queueBulkBoost")}
      />
      <SavedSelect
        label="Processing order"
        help={
          pinned
            ? `${ORDER_HELP} A show’s own order wins, which is set for ${count(pinned, "show")}.`
            : ORDER_HELP
        }
        options={ORDERS}
        {...bind("queueOrder")}
      />
    </div>
  );
}
