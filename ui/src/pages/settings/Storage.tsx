import { useQuery } from "@tanstack/react-query";

import { changeSettings } from "../../api/changes";
import { api, body, keyOf, type Schemas } from "../../api/client";
import { EpisodeLine } from "../../components/EpisodeLine";
import { Section } from "../../components/Page";
import { SavedNumber } from "../../components/SavedFields";
import { Callout, Loaded, Meter } from "../../components/States";
import { number, size } from "../../text/format";

const GB = 1e9;
const MOST_GB = 1e6;

const LIMITS = { budget: "the audio limit", floor: "the space to keep free" };
const OVER = {
  budget: "The audio is over its limit",
  floor: "The disk has less room than you keep free",
};

function inBytes(gb: number): number {
  if (gb < 0 || gb > MOST_GB) throw new Error(`This should be from 0 to ${number(MOST_GB)} GB.`);
  return Math.round(gb * GB);
}

export function Storage({ settings }: { settings: Schemas["SettingsReply"] }) {
  const disk = useQuery({ queryKey: ["disk"], queryFn: () => body(api.GET("/system/storage")) });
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
          save={(gb) => changeSettings({ diskBudgetBytes: gb && inBytes(gb) })}
        />
        <SavedNumber
          label="Keep free, in GB"
          help="The queue waits rather than leave the disk less room than this."
          value={settings.diskFloorBytes.value / GB}
          save={(gb: number) => changeSettings({ diskFloorBytes: inBytes(gb) })}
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

function DiskUse({ disk }: { disk: Schemas["StorageOutlook"] }) {
  const { usedBytes, roomBytes, expendableBytes, isWaiting, limit, nextToGo } = disk;
  const isOver = roomBytes < 0;
  const tone = isOver ? "cut" : isWaiting ? "hold" : "good";
  return (
    <>
      <div className="card progress">
        <div className="spread">
          <strong>{size(usedBytes)} of audio</strong>
          <span className={isOver ? "meta toned tone-cut" : "meta"}>
            {isOver ? `${size(-roomBytes)} too much` : `Room for ${size(roomBytes)} more`}
          </span>
        </div>
        <Meter
          label="Disk use"
          tone={tone}
          share={roomBytes > 0 ? usedBytes / (usedBytes + roomBytes) : 1}
        />
        <p className="meta">
          {expendableBytes > 0 &&
            `${size(expendableBytes)} is heard or spare, and goes when room is needed. `}
          {usedBytes > expendableBytes &&
            `${size(usedBytes - expendableBytes)} stays, since it is unheard, in use or the only copy.`}
        </p>
      </div>
      {(isOver || isWaiting) && (
        <Callout tone={tone} title={isOver ? OVER[limit] : "Episodes are waiting for room"}>
          {isOver && "Nothing new is downloaded until it fits. "}
          Mark episodes as heard or delete them, or change {LIMITS[limit]} below.
        </Callout>
      )}
      {nextToGo.length > 0 && (
        <div>
          <h3 className="eyebrow">First to go</h3>
          <ol className="divided">
            {nextToGo.map((episode) => (
              <li key={keyOf(episode)}>
                <EpisodeLine episode={episode} detail={size(episode.sizeBytes)} />
              </li>
            ))}
          </ol>
        </div>
      )}
    </>
  );
}
