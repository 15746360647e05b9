import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";

import { api, body, type Schemas } from "../../api/client";
import { Button } from "../../components/Button";
import { CopyField } from "../../components/CopyField";
import { ConfirmButton, Dialog } from "../../components/Dialog";
import { Form } from "../../components/Form";
import { TextField } from "../../components/Inputs";
import { useAction } from "../../components/Notices";
import { Section } from "../../components/Page";
import { Callout, Loaded } from "../../components/States";
import { day } from "../../text/format";

/** What other programs get from the server. */
export function Integrations() {
  return (
    <>
      <Mirror />
      <Webhooks />
    </>
  );
}

function Mirror() {
  const query = useQuery({ queryKey: ["mirror"], queryFn: () => body(api.GET("/system/mirror")) });
  return (
    <Section title="Mirror folder" note="Ad-free files for Audiobookshelf, Jellyfin or a car.">
      <Loaded query={query} what="the mirror folder" placeholder={null}>
        {({ folder, obstacle }) => (
          <>
            <p className="quiet">
              {folder
                ? `Kept in ${folder}`
                : "Off. Start the server with --mirror-dir to keep one."}
            </p>
            {obstacle && (
              <Callout tone="hold" title="The mirror is waiting">
                {obstacle}
              </Callout>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Webhooks() {
  const [adding, setAdding] = useState(false);
  const query = useQuery({ queryKey: ["webhooks"], queryFn: () => body(api.GET("/webhooks")) });
  return (
    <Section
      title="Webhooks"
      note="Tell another program when an episode is ready, or something is stuck."
      action={
        <Button icon={Plus} aria-label="Add a webhook" onClick={() => setAdding(true)}>
          Add
        </Button>
      }
    >
      <Loaded query={query} what="the webhooks" placeholder={null}>
        {({ webhooks }) =>
          webhooks.length > 0 && (
            <ul className="card divided">
              {webhooks.map((webhook) => (
                <Webhook key={webhook.id} webhook={webhook} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {adding && <NewWebhook onClose={() => setAdding(false)} />}
    </Section>
  );
}

function Webhook({ webhook }: { webhook: Schemas["Webhook"] }) {
  const { id, url, lastError, lastDeliveredAt } = webhook;
  const path = { params: { path: { id } } };
  const test = useAction(() => api.POST("/webhooks/{id}/test", path), "A test is on its way");
  return (
    <li className="row">
      <div className="grow">
        <strong>{url}</strong>
        <p className={lastError ? "meta toned tone-cut" : "meta"}>
          {lastError ??
            (lastDeliveredAt ? `Delivered ${day(lastDeliveredAt)}` : "Nothing sent yet")}
        </p>
        <div className="cluster">
          <Button busy={test.isPending} onClick={() => test.mutate()}>
            Send a test
          </Button>
          <ConfirmButton
            title="Delete this webhook?"
            verb="Delete webhook"
            action={() => api.DELETE("/webhooks/{id}", path)}
          >
            Messages that it is still owed are dropped.
          </ConfirmButton>
        </div>
      </div>
    </li>
  );
}

function NewWebhook({ onClose }: { onClose: () => void }) {
  const [url, setUrl] = useState("");
  const [withAddresses, setWithAddresses] = useState(true);
  const [secret, setSecret] = useState<string>();
  const create = async () =>
    setSecret((await body(api.POST("/webhooks", { body: { url, withAddresses } }))).secret);
  return (
    <Dialog title="New webhook" onClose={onClose}>
      {secret ? (
        <>
          <CopyField label="Signing secret" text={secret} />
          <p className="meta">It checks that a message is Podmill’s, and is not shown again.</p>
        </>
      ) : (
        <Form verb="Save webhook" submit={create}>
          <TextField label="Receiver’s address" type="url" value={url} onChange={setUrl} />
          <label className="tick">
            <input
              type="checkbox"
              checked={withAddresses}
              onChange={({ target }) => setWithAddresses(target.checked)}
            />
            Include links to the audio and transcript, which open the show without a login
          </label>
        </Form>
      )}
    </Dialog>
  );
}
