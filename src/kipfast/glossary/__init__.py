"""Glossaries: the keyphrase and keyword tables that weights come from."""

from .glossary import BUNDLED, Concept, Glossary, Term

__all__ = ["BUNDLED", "Concept", "Glossary", "Term"]
