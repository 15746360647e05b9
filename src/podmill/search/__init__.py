"""What search means, wherever the index is kept: words, passages, postings, ranks and snippets."""
