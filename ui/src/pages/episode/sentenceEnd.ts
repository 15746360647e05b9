// Generated from transcripts/prose.py by `python -m scripts.reference`.
export const ENDS_SENTENCE =
  /(?:^| )(?!(?:Mrs?|Ms|Dr|Prof|St|Sra?|vs|[A-HJ-Z]|(?:[\p{L}\p{N}_]\.)+[\p{L}\p{N}_])\.["')\]»«”“’」』）]*$)[^ ]*[.!?…。！？؟۔।።]["')\]»«”“’」』）]*$/u;
