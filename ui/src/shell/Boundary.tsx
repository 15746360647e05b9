import { Component, Suspense, type ReactNode } from "react";

import { Failure, Skeleton } from "../components/States";

const BLANK_PAGE = (
  <div className="page">
    <Skeleton />
  </div>
);

/** Keeps the player going when a page's code is slow to arrive, or gone after an upgrade. */
export class Boundary extends Component<{ children: ReactNode; waiting?: ReactNode }> {
  state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  render() {
    const { children, waiting = BLANK_PAGE } = this.props;
    if (!this.state.failed) return <Suspense fallback={waiting}>{children}</Suspense>;
    return (
      <div className="page">
        <Failure
          title="Could not show this page"
          message="The connection may have dropped, or Podmill was updated in the meantime."
          onRetry={() => location.reload()}
        />
      </div>
    );
  }
}
