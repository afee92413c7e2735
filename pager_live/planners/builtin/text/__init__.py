"""From a request as it was typed to sentences of tokens."""
