"""Prolog text, from characters to clauses. Nothing here runs any of it."""
