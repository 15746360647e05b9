import type { Schemas } from "../../api/client";
import { SavedNumber, SavedSelect } from "../../components/SavedFields";
import { ORDER_HELP, ORDERS } from "../../text/words";
import { bindSettings, useExceptions } from "../settings/bind";

export function QueueControl({ settings }: { settings: Schemas["SettingsReply"] }) {
  const bind = bindSettings(settings);
  const withExceptions = useExceptions();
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
        help={withExceptions("queueOrder", ORDER_HELP)}
        options={ORDERS}
        {...bind("queueOrder")}
      />
    </div>
  );
}
