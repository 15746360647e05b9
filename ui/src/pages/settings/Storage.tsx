import { useQuery } from "@tanstack/react-query";

import { changeSettings } from "../../api/changes";
import { api, body, type Schemas } from "../../api/client";
import { Section } from "../../components/Page";
import { SavedNumber } from "../../components/SavedFields";
import { Loaded, Meter } from "../../components/States";
import { size } from "../../text/format";

const GB = 1e9;

export function Storage({ settings }: { settings: Schemas["SettingsReply"] }) {
  const disk = useQuery({ queryKey: ["disk"], queryFn: () => body(api.GET("/system/disk")) });
  const budget = settings.diskBudgetBytes.value;
  return (
    <Section title="Storage" note="When space runs short, unheard episodes are never deleted.">
      <Loaded query={disk} what="the disk use">
        {(use) => <DiskUse disk={use} />}
      </Loaded>
      <div className="card divided">
        <SavedNumber
          label="Audio limit, in GB"
          help="The most audio to store. Leave it empty for no limit."
          whenEmpty="None"
          value={budget === null ? null : budget / GB}
          save={(gb) => changeSettings({ diskBudgetBytes: gb && Math.round(gb * GB) })}
        />
        <SavedNumber
          label="Keep free, in GB"
          help="The queue waits rather than leave the disk less room than this."
          value={settings.diskFloorBytes.value / GB}
          save={(gb: number) => changeSettings({ diskFloorBytes: Math.round(gb * GB) })}
        />
        <SavedNumber
          label="Keep played audio, in days"
          help="It then goes, if its publisher still offers it. Leave it empty to keep it."
          whenEmpty="For good"
          value={settings.keepPlayedDays.value}
          save={(keepPlayedDays) => changeSettings({ keepPlayedDays })}
        />
        <SavedNumber
          label="Keep downloaded audio, in days"
          help="The same, for audio that an app has taken but that is not marked as played."
          whenEmpty="For good"
          value={settings.keepDownloadedDays.value}
          save={(keepDownloadedDays) => changeSettings({ keepDownloadedDays })}
        />
      </div>
    </Section>
  );
}

function DiskUse({ disk }: { disk: Schemas["Disk"] }) {
  const underBudget = (disk.budgetBytes ?? Infinity) - disk.usedBytes;
  const room = Math.max(0, Math.min(disk.freeBytes - disk.floorBytes, underBudget));
  return (
    <div className="card progress">
      <div className="spread">
        <strong>{size(disk.usedBytes)} of audio</strong>
        <span className="meta">Room for {size(room)} more</span>
      </div>
      <Meter label="Disk use" share={room ? disk.usedBytes / (disk.usedBytes + room) : 1} />
    </div>
  );
}
