import { useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";

import { api, body, type Schemas } from "../../api/client";
import { Dialog } from "../../components/Dialog";
import { Form } from "../../components/Form";
import { announce } from "../../components/Notices";
import { showPath } from "../../routes";

export interface Candidate {
  sourceUrl: string;
  title?: string;
}

export type Start = NonNullable<Schemas["NewFeed"]["start"]>;
export type Starts = readonly (readonly [start: Start, label: string, help: string])[];

const STARTS: Starts = [
  ["latest", "Latest episodes", "The newest three now, then each new one."],
  [
    "beginning",
    "Start from episode 1",
    "Always three ahead of you. The show gets its own processing order, oldest first.",
  ],
];

interface FormProps {
  starts: Starts;
  verb: string;
  submit: (start: Start) => Promise<unknown>;
}

export function StartForm({ starts, verb, submit }: FormProps) {
  const [chosen, setChosen] = useState<Start>("latest");
  return (
    <Form verb={verb} submit={() => submit(chosen)}>
      <div role="radiogroup" aria-label="Where to start" className="stack">
        {starts.map(([start, label, help]) => (
          <label key={start} className="choice">
            <input
              type="radio"
              name="start"
              checked={start === chosen}
              onChange={() => setChosen(start)}
            />
            <span>
              <strong>{label}</strong>
              <span className="meta">{help}</span>
            </span>
          </label>
        ))}
      </div>
    </Form>
  );
}

export function WhereToStart({ sourceUrl, title, onClose }: Candidate & { onClose: () => void }) {
  const [, navigate] = useLocation();
  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  async function subscribe(start: Start) {
    const { slug, title: added } = await body(api.POST("/feeds", { body: { sourceUrl, start } }));
    // Whoever has closed the dialog during a slow add is elsewhere by now.
    if (isOpen.current) navigate(showPath(slug));
    else announce(`Added ${added}`);
  }

  return (
    <Dialog title="Where do you want to start?" onClose={onClose}>
      <p className="quiet one-line">{title ?? sourceUrl}</p>
      <StartForm starts={STARTS} verb="Add show" submit={subscribe} />
    </Dialog>
  );
}
