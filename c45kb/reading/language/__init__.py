"""The dataset language: what the facts of a Prolog file say."""
