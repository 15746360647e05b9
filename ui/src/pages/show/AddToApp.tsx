import { useMemo, type ReactNode } from "react";
import { encode } from "uqr";

import { CopyField } from "../../components/CopyField";
import { Dialog } from "../../components/Dialog";
import { Callout } from "../../components/States";
import { appLinks } from "./appLinks";
import { reachOf } from "./reach";

interface Props {
  title?: string;
  feedUrl: string;
  onClose: () => void;
  children?: ReactNode;
}

export default function AddToApp({
  title = "Add to podcast app",
  feedUrl,
  onClose,
  children,
}: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <ReachWarning feedUrl={feedUrl} />
      <CopyField label="Feed address" text={feedUrl} />
      <p className="meta">
        Paste it where your app says “Add by URL”. It needs no login, so keep it to yourself.
      </p>
      <h3 className="eyebrow">Or open it in</h3>
      <div className="button-grid apps">
        {appLinks(feedUrl, navigator.userAgent).map(([name, link]) => (
          <a key={name} className="button" href={link}>
            {name}
          </a>
        ))}
      </div>
      <h3 className="eyebrow">Or scan it with your phone</h3>
      <QrCode text={feedUrl} />
      {children}
    </Dialog>
  );
}

export function ReachWarning({ feedUrl }: { feedUrl: string }) {
  switch (reachOf(feedUrl)) {
    case "this computer":
      return (
        <Callout tone="hold" title="A phone cannot reach this address">
          It works only on this computer. Start Podmill with <code>--host 0.0.0.0</code> and open
          this page at the computer’s network address, or set <code>--public-url</code>.
        </Callout>
      );
    case "this network":
      return (
        <Callout tone="hold" title="This address works only on your network">
          Overcast and Pocket Casts read feeds from their own servers, which cannot reach it. Use an
          app that reads feeds on the phone, such as AntennaPod, or set <code>--public-url</code>.
        </Callout>
      );
    case "everyone":
      return null;
  }
}

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 4 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      className="qr"
      role="img"
      aria-label="QR code of the address"
      viewBox={`0 0 ${size} ${size}`}
    >
      <path d={squares.join("")} />
    </svg>
  );
}
