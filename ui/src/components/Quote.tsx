import { Quote } from "lucide-react";
import { lazy, Suspense, type ComponentProps } from "react";

import { Button } from "./Button";

const LazyDialog = lazy(() => import("./QuoteDialog"));

export function QuoteButton(props: Omit<ComponentProps<typeof Button>, "icon" | "children">) {
  return (
    <Button icon={Quote} {...props}>
      Quote
    </Button>
  );
}

export function QuoteDialog(props: ComponentProps<typeof LazyDialog>) {
  return (
    <Suspense>
      <LazyDialog {...props} />
    </Suspense>
  );
}
