import { useLocation } from "wouter";

import { api, body, type Schemas } from "../../api/client";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { ImportReport } from "../../components/ImportReport";
import { createStore } from "../../store";
import { StartForm, type Start, type Starts } from "./WhereToStart";

const STARTS: Starts = [
  ["latest", "Latest episodes", "Each show’s newest now, then each new one."],
  [
    "beginning",
    "Start from episode 1",
    "Always three ahead of you. Each show gets its own processing order, oldest first.",
  ],
  ["new", "New episodes only", "Those of the last two days, then each new one."],
];

/** Kept outside the page, which changes under the dialog as soon as the first show is added. */
const importing = createStore<{ file?: File; report?: Schemas["Imported"] }>({});

export const importOpml = (file: File) => importing.set({ file, report: undefined });

async function send(file: File, start: Start) {
  const request = api.POST("/feeds/import-opml", {
    params: { query: { start } },
    headers: { "Content-Type": "text/x-opml" },
    body: "",
    // The file's bytes go as they are, since its encoding is for the XML reader to work out.
    bodySerializer: () => file,
  });
  importing.set({ file: undefined, report: await body(request) });
}

export function OpmlDialogs() {
  const [, navigate] = useLocation();
  const { file, report } = importing.useValue((state) => state);
  const close = () => importing.set({ file: undefined, report: undefined });

  function done() {
    close();
    navigate("/");
  }

  if (report) {
    return (
      <Dialog key="report" title="Your shows" onClose={close}>
        <ImportReport report={report} />
        <Button look="primary" onClick={done}>
          Done
        </Button>
      </Dialog>
    );
  }
  return (
    file && (
      <Dialog title="Where do you want to start?" onClose={close}>
        <p className="quiet">For every show in the file. Reading them can take half a minute.</p>
        <StartForm starts={STARTS} verb="Import shows" submit={(start) => send(file, start)} />
      </Dialog>
    )
  );
}
