import { useQuery } from "@tanstack/react-query";
import { Link2, Pencil, Trash2, UserPlus } from "lucide-react";
import { useState } from "react";

import { api, body, type Schemas } from "../../api/client";
import { Button, IconButton } from "../../components/Button";
import { CopyField } from "../../components/CopyField";
import { Confirm, Dialog, Menu } from "../../components/Dialog";
import { Form } from "../../components/Form";
import { TextField } from "../../components/Inputs";
import { useAction } from "../../components/Notices";
import { Section } from "../../components/Page";
import { dotted } from "../../text/format";

type Invited = Schemas["InvitedListener"];

const FIRST_LISTENER = 1;

/** For admins. Someone who lives alone sees only the offer to invite. */
export function Household({ me }: { me: Schemas["Me"] }) {
  const [inviting, setInviting] = useState(false);
  const [invited, setInvited] = useState<Invited>();
  const { data } = useQuery({
    queryKey: ["listeners"],
    queryFn: async () => (await body(api.GET("/listeners"))).listeners,
  });
  return (
    <Section
      title="Household"
      note="Others get their own shows and progress, and see none of yours."
      action={
        <Button icon={UserPlus} onClick={() => setInviting(true)}>
          Invite
        </Button>
      }
    >
      {data && data.length > 1 && (
        <ul className="card divided">
          {data.map((listener) => (
            <Listener
              key={listener.id}
              {...listener}
              isMe={listener.id === me.id}
              onInvited={setInvited}
            />
          ))}
        </ul>
      )}
      {inviting && <Invite onInvited={setInvited} onClose={() => setInviting(false)} />}
      {invited && (
        <Dialog title={`Send this to ${invited.name}`} onClose={() => setInvited(undefined)}>
          <CopyField label="Invitation" text={invited.inviteUrl} />
          <p className="meta">
            It logs them in once, within a week, to choose a password. It is not shown again.
          </p>
        </Dialog>
      )}
    </Section>
  );
}

interface Inviting {
  onInvited: (invited: Invited) => void;
}

function Listener({
  id,
  name,
  isAdmin,
  passwordSet,
  isMe,
  onInvited,
}: Schemas["ListedListener"] & Inviting & { isMe: boolean }) {
  const [dialog, setDialog] = useState<"rename" | "remove">();
  const close = () => setDialog(undefined);
  const which = { params: { path: { id } } };
  const inviting = useAction(async () =>
    onInvited(await body(api.POST("/listeners/{id}/invite", which))),
  );
  return (
    <li className="row">
      <div className="grow">
        <strong className="one-line">{name}</strong>
        <p className="meta">
          {dotted(isMe && "You", isAdmin ? "Admin" : "Listener", !passwordSet && "Invited")}
        </p>
      </div>
      {isMe && (
        <IconButton icon={Pencil} label="Change your name" onClick={() => setDialog("rename")} />
      )}
      {!isMe && id !== FIRST_LISTENER && (
        <Menu
          title={name}
          items={[
            { label: "New invitation", icon: Link2, run: () => inviting.mutate() },
            { label: "Remove", icon: Trash2, run: () => setDialog("remove") },
          ]}
        />
      )}
      {dialog === "rename" && <Rename name={name} onClose={close} />}
      {dialog === "remove" && (
        <Confirm
          title={`Remove ${name}?`}
          verb="Remove"
          action={() => api.DELETE("/listeners/{id}", which)}
          onClose={close}
        >
          Their logins, app addresses and progress end, and the shows that nobody else has are
          deleted. This cannot be undone.
        </Confirm>
      )}
    </li>
  );
}

function Invite({ onInvited, onClose }: Inviting & { onClose: () => void }) {
  const [name, setName] = useState("");
  const [isAdmin, setIsAdmin] = useState(false);

  async function invite() {
    const invited = await body(api.POST("/listeners", { body: { name, isAdmin } }));
    onClose();
    onInvited(invited);
  }

  return (
    <Dialog title="Invite someone" onClose={onClose}>
      <Form verb="Create invitation" submit={invite}>
        <TextField label="Name" help="They log in with it." value={name} onChange={setName} />
        <label className="tick">
          <input
            type="checkbox"
            checked={isAdmin}
            onChange={({ target }) => setIsAdmin(target.checked)}
          />
          May manage the server and its listeners
        </label>
      </Form>
    </Dialog>
  );
}

function Rename({ name, onClose }: { name: string; onClose: () => void }) {
  const [typed, setTyped] = useState(name);
  const save = () => api.PATCH("/me", { body: { name: typed } }).then(onClose);
  return (
    <Dialog title="Change your name" onClose={onClose}>
      <Form verb="Save name" submit={save}>
        <TextField label="Name" help="You log in with it." value={typed} onChange={setTyped} />
      </Form>
    </Dialog>
  );
}
