import { useQuery } from "@tanstack/react-query";
import { DatabaseBackup, Download } from "lucide-react";

import { api, API, body, type Schemas } from "../../api/client";
import { Button } from "../../components/Button";
import { ConfirmButton } from "../../components/Dialog";
import { useAction } from "../../components/Notices";
import { Section } from "../../components/Page";
import { SavedNumber } from "../../components/SavedFields";
import { Callout, Loaded } from "../../components/States";
import { day, dotted, size } from "../../text/format";
import { bindSettings } from "./bind";

type Backup = Schemas["SavedBackup"];

const KINDS: Record<Backup["kind"], string> = {
  nightly: "Nightly",
  manual: "Made by hand",
  upgrade: "Before an upgrade",
};

export function Backups({ settings }: { settings: Schemas["SettingsReply"] }) {
  const query = useQuery({
    queryKey: ["backups"],
    queryFn: () => body(api.GET("/system/backups")),
  });
  const make = useAction(() => api.POST("/system/backups"), "Backed up");
  return (
    <Section
      title="Backups"
      note="Everything but the audio, with every listener’s shows and keys. They are on the server’s own disk, so download one and keep it somewhere private."
    >
      <Loaded query={query} what="the backups" placeholder={null}>
        {({ backups, obstacle }) => (
          <>
            {obstacle && (
              <Callout tone="cut" title="The nightly backup failed">
                {obstacle} Podmill keeps trying.
              </Callout>
            )}
            <div className="card divided">
              <SavedNumber
                label="Nightly backups to keep"
                help="One is made after 3 at night. With 0, none is made."
                {...bindSettings(settings)("nightlyBackups")}
              />
              {backups.map((backup) => (
                <Saved key={backup.name} backup={backup} />
              ))}
              {backups.length === 0 && <p className="row quiet">There is no backup yet.</p>}
            </div>
          </>
        )}
      </Loaded>
      <div className="cluster">
        <Button icon={DatabaseBackup} once busy={make.isPending} onClick={() => make.mutate()}>
          Back up now
        </Button>
      </div>
    </Section>
  );
}

function Saved({ backup: { name, kind, sizeBytes, createdAt } }: { backup: Backup }) {
  const time = new Date(createdAt).toLocaleTimeString(undefined, { timeStyle: "short" });
  const when = `${day(createdAt)}, ${time}`;
  return (
    <div className="row">
      <div className="grow">
        <strong>{when}</strong>
        <p className="meta">{dotted(KINDS[kind], size(sizeBytes))}</p>
      </div>
      <ConfirmButton
        title={`Delete the backup of ${when}?`}
        verb="Delete"
        action={() => api.DELETE("/system/backups/{name}", { params: { path: { name } } })}
      >
        It is deleted from the server. This cannot be undone.
      </ConfirmButton>
      <a
        className="button icon"
        href={`${API}/system/backups/${encodeURIComponent(name)}`}
        aria-label={`Download the backup of ${when}`}
        download
      >
        <Download />
      </a>
    </div>
  );
}
