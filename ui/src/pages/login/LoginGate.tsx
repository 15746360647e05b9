import { useQuery, useQueryClient } from "@tanstack/react-query";
import { lazy, useEffect, useState, type ReactNode } from "react";

import { api } from "../../api/client";
import { authQuery } from "../../api/queries";
import { Boundary } from "../../shell/Boundary";

const LoginPage = lazy(() => import("./LoginPage"));

export function LoginGate({ children }: { children: ReactNode }) {
  const auth = useQuery(authQuery);
  const link = useSetupLink();
  if (auth.data?.authenticated && auth.data.passwordSet) return children;
  if (auth.isPending || link.pending) return null;
  return (
    <Boundary waiting={null}>
      <LoginPage linkError={link.error} />
    </Boundary>
  );
}

const setupCode = () => new URLSearchParams(location.hash.slice(1)).get("setup");

/** Logs in with the code of an invitation or of the printed link, and takes it out of the address. */
function useSetupLink() {
  const cache = useQueryClient();
  const [state, setState] = useState({ pending: !!setupCode(), error: null as Error | null });

  useEffect(() => {
    function spend() {
      const code = setupCode();
      if (!code) return;
      history.replaceState(null, "", location.pathname);
      api
        .POST("/auth/login", { body: { setupCode: code } })
        .then(() => cache.resetQueries())
        .then(
          () => setState({ pending: false, error: null }),
          (error: Error) => setState({ pending: false, error }),
        );
    }
    spend();
    // Pasting the link into a tab that already shows this page does not load it again.
    addEventListener("hashchange", spend);
    return () => removeEventListener("hashchange", spend);
  }, [cache]);

  return state;
}
