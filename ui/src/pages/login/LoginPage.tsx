import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { api } from "../../api/client";
import { authQuery, meQuery } from "../../api/queries";
import { Form } from "../../components/Form";
import { TextField } from "../../components/Inputs";
import { Loaded, Refusal } from "../../components/States";
import { Brand } from "../../shell/Brand";
import { PasswordForm } from "./PasswordForm";
import "./login.css";

export default function LoginPage({ linkError }: { linkError: Error | null }) {
  const auth = useQuery({ ...authQuery, refetchOnMount: false, retryOnMount: false });
  return (
    <main className="door stack">
      <Brand />
      <Loaded query={auth} what="Podmill">
        {({ authenticated, passwordSet, severalListeners }) =>
          passwordSet ? (
            <Login byName={!!severalListeners} linkError={linkError} />
          ) : authenticated ? (
            <FirstPassword byName={!!severalListeners} />
          ) : (
            <NeedsLink error={linkError} />
          )
        }
      </Loaded>
    </main>
  );
}

function Login({ byName, linkError }: { byName: boolean; linkError: Error | null }) {
  const cache = useQueryClient();
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");

  async function logIn() {
    await api.POST("/auth/login", { body: { name: name || undefined, password } });
    // Another listener may have used this page before.
    await cache.resetQueries();
  }

  return (
    <>
      <h1>Welcome back</h1>
      <Refusal error={linkError} />
      <Form verb="Log in" submit={logIn}>
        {byName && (
          <TextField
            label="Name"
            help="Whoever set Podmill up may leave this empty."
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
            required={false}
            value={name}
            onChange={setName}
          />
        )}
        <TextField
          label="Password"
          type="password"
          autoComplete="current-password"
          autoFocus={!byName}
          value={password}
          onChange={setPassword}
        />
      </Form>
      <p className="meta">
        Forgotten it? {byName ? "Ask for a new invitation or, if you set Podmill up, run" : "Run"}{" "}
        <code>podmill password</code> on the server.
      </p>
    </>
  );
}

function FirstPassword({ byName }: { byName: boolean }) {
  const name = useQuery({ ...meQuery, enabled: byName }).data?.name;
  return (
    <>
      <h1>Choose a password</h1>
      <p className="quiet">
        You will use it to open Podmill on your phone and other devices
        {byName && name && `, with the name ${name}`}.
      </p>
      <PasswordForm isFirst />
    </>
  );
}

function NeedsLink({ error }: { error: Error | null }) {
  return (
    <>
      <h1>Almost there</h1>
      <p className="quiet">
        Open the link that <code>podmill serve</code> printed when it started. It logs you in, and
        lets you choose a password.
      </p>
      <Refusal error={error} />
    </>
  );
}
