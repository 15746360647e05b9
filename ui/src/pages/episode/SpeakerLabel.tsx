import { useState } from "react";

import { api, ofEpisode, type Schemas } from "../../api/client";
import { Dialog } from "../../components/Dialog";
import { Form } from "../../components/Form";
import { Segments, TextField } from "../../components/Inputs";
import type { Detail } from "../../player/player";

interface Props {
  episode: Detail;
  label: string;
  speakers?: Schemas["Speaker"][];
}

/** Who speaks next. A voice that Podmill found, unlike a publisher's label, can be named. */
export function SpeakerLabel({ episode, label, speakers }: Props) {
  const [naming, setNaming] = useState(false);
  const speaker = speakers?.find((it) => it.label === label);
  if (!speaker) return <strong>{label}</strong>;
  return (
    <>
      <button
        type="button"
        className="speaker"
        aria-haspopup="dialog"
        onClick={() => setNaming(true)}
      >
        <bdi>{label}</bdi>
      </button>
      {naming && <Naming episode={episode} speaker={speaker} onClose={() => setNaming(false)} />}
    </>
  );
}

interface NamingProps {
  episode: Detail;
  speaker: Schemas["Speaker"];
  onClose: () => void;
}

function Naming({ episode, speaker, onClose }: NamingProps) {
  const [name, setName] = useState(speaker.name ?? "");
  const [everywhere, setEverywhere] = useState(false);

  async function save() {
    const path = { ...ofEpisode(episode).params.path, number: speaker.number };
    await api.PUT("/feeds/{slug}/episodes/{id}/speakers/{number}", {
      params: { path },
      body: { name, everywhere },
    });
    onClose();
  }

  return (
    <Dialog title="Who is this?" onClose={onClose}>
      <Form verb="Save" submit={save}>
        <TextField
          label="Name"
          value={name}
          onChange={setName}
          maxLength={60}
          help="The show's other episodes get it too, wherever the voice is clearly the same."
        />
        {speaker.name && (
          <Segments
            label="What to change"
            options={[
              [false, "This is someone else"],
              [true, "Rename everywhere"],
            ]}
            value={everywhere}
            onChange={setEverywhere}
          />
        )}
      </Form>
    </Dialog>
  );
}
