import type { Schemas } from "../../api/client";
import { Section } from "../../components/Page";
import { SavedNumber, SavedText } from "../../components/SavedFields";
import { bindSettings } from "./bind";

export function Advanced({ settings }: { settings: Schemas["SettingsReply"] }) {
  const bind = bindSettings(settings);
  const url = bind("llmUrl");
  return (
    <>
      <Section title="Retries" note="For faults that may pass, such as a host that is down.">
        <div className="card divided">
          <SavedNumber
            label="Tries per episode"
            help="After these, the episode counts as failed. 50 tries take four days."
            {...bind("maxTries")}
          />
          <SavedNumber
            label="First wait, in seconds"
            help="Later waits grow fourfold at first, and then slowly."
            {...bind("retryDelaySeconds")}
          />
        </div>
      </Section>
      <Section
        title="Language model"
        note="One can read each episode for ads, in any language. It is sent the whole transcript."
      >
        <div className="card divided">
          <SavedText
            label="API address"
            help="One that works like OpenAI’s. Its key goes in the server’s PODMILL_LLM_API_KEY."
            placeholder="Off"
            value={url.value ?? ""}
            save={(text) => url.save(text || null)}
          />
          <SavedText label="Model" help="Its name in that API." {...bind("llmModel")} />
          <SavedNumber
            label="Tokens a month"
            help="An hour takes about 25,000. Once they are spent, ads are found without it."
            {...bind("llmMonthlyTokens")}
          />
        </div>
      </Section>
    </>
  );
}
