import { useQuery } from "@tanstack/react-query";
import { KeyRound, LogOut, Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";

import { api, body, type Schemas } from "../../api/client";
import { Button } from "../../components/Button";
import { CopyField } from "../../components/CopyField";
import { ConfirmButton, Dialog } from "../../components/Dialog";
import { Form } from "../../components/Form";
import { TextField } from "../../components/Inputs";
import { announce, useAction } from "../../components/Notices";
import { Section } from "../../components/Page";
import { Loaded } from "../../components/States";
import { close } from "../../player/player";
import { day, dotted } from "../../text/format";
import { PasswordForm } from "../login/PasswordForm";

async function logOut() {
  await close();
  await api.POST("/auth/logout");
  // Loading the page anew forgets everything that was read while logged in.
  location.assign(import.meta.env.BASE_URL);
}

export function Account() {
  const [changing, setChanging] = useState(false);
  const leaving = useAction(logOut);
  return (
    <>
      <Section
        title="Sync with your apps"
        note="Your shows and your place, in AntennaPod, gPodder and Kasts."
        action={
          <Link to="/apps" className="button">
            Set up
          </Link>
        }
      />
      <Tokens />
      <Section title="Login">
        <div className="cluster">
          <Button icon={KeyRound} onClick={() => setChanging(true)}>
            Change password
          </Button>
          <Button icon={LogOut} onClick={() => leaving.mutate()}>
            Log out
          </Button>
        </div>
      </Section>
      {changing && (
        <Dialog title="Change password" onClose={() => setChanging(false)}>
          <PasswordForm
            onDone={() => {
              setChanging(false);
              announce("Password changed. Your other devices are logged out.");
            }}
          />
        </Dialog>
      )}
    </>
  );
}

function Tokens() {
  const [adding, setAdding] = useState(false);
  const query = useQuery({ queryKey: ["tokens"], queryFn: () => body(api.GET("/auth/tokens")) });
  return (
    <Section
      title="API tokens"
      note="For your own scripts. Podcast apps need none."
      action={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          New
        </Button>
      }
    >
      <Loaded query={query} what="the tokens" placeholder={null}>
        {({ tokens }) =>
          tokens.length > 0 && (
            <ul className="card divided">
              {tokens.map((token) => (
                <Token key={token.id} token={token} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {adding && <NewToken onClose={() => setAdding(false)} />}
    </Section>
  );
}

function Token({ token: { id, name, readOnly, lastUsedAt } }: { token: Schemas["Token"] }) {
  return (
    <li className="row">
      <div className="grow">
        <strong>{name}</strong>
        <p className="meta">
          {dotted(
            readOnly && "Read-only",
            lastUsedAt ? `Last used ${day(lastUsedAt)}` : "Never used",
          )}
        </p>
      </div>
      <ConfirmButton
        title={`Revoke “${name}”?`}
        verb="Revoke"
        action={() => api.DELETE("/auth/tokens/{id}", { params: { path: { id } } })}
      >
        Whatever uses this token loses its access at once.
      </ConfirmButton>
    </li>
  );
}

function NewToken({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [readOnly, setReadOnly] = useState(false);
  const [secret, setSecret] = useState<string>();
  const create = async () =>
    setSecret((await body(api.POST("/auth/tokens", { body: { name, readOnly } }))).token);
  return (
    <Dialog title="New API token" onClose={onClose}>
      {secret ? (
        <>
          <CopyField label="Token" text={secret} />
          <p className="meta">Copy it now. It is not shown again.</p>
        </>
      ) : (
        <Form verb="Create token" submit={create}>
          <TextField label="Name" help="What will use it." value={name} onChange={setName} />
          <label className="tick">
            <input
              type="checkbox"
              checked={readOnly}
              onChange={({ target }) => setReadOnly(target.checked)}
            />
            Read-only
          </label>
        </Form>
      )}
    </Dialog>
  );
}
