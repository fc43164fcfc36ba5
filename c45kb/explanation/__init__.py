"""Explanations: why a case gets its class, and how a tree was learned."""
