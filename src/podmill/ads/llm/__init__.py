"""An LLM reads the episode, and proposes ads. See docs/ads.md."""

from podmill.ads.llm.chat import Budget, Chat, RunBudget
from podmill.ads.llm.reviewer import LlmReviewer, without_bad_answers

__all__ = ["Budget", "Chat", "LlmReviewer", "RunBudget", "without_bad_answers"]
