"""Clauses: from a model to Prolog terms and files, and back."""
