import { useQuery } from "@tanstack/react-query";

import { api } from "../../api/client";
import { meQuery } from "../../api/queries";
import { ConfirmButton } from "../../components/Dialog";
import AddToApp from "../show/AddToApp";

export default function OneFeed({ onClose }: { onClose: () => void }) {
  const feedUrl = useQuery(meQuery).data?.feedUrl;
  return (
    feedUrl && (
      <AddToApp title="All your shows in one feed" feedUrl={feedUrl} onClose={onClose}>
        <p className="meta">It has the latest 300 episodes. Shows that you add join it at once.</p>
        <div className="flush">
          <ConfirmButton
            title="Replace all your addresses?"
            verb="Replace address"
            action={() => api.POST("/me/rotate-key")}
          >
            Do this if the address has leaked. It gives away each show’s own address, so those are
            replaced too, and you will have to add them to your podcast app again.
          </ConfirmButton>
        </div>
      </AddToApp>
    )
  );
}
