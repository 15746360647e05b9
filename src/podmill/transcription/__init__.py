"""Getting the transcript of some audio: by aligning the publisher's, or else by recognition."""
