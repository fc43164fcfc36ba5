"""Learning: split search, growth, pruning, rule lists and prediction."""
