"""Profiles: a user's own phrases, laid over a glossary that never changes."""
