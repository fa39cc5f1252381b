"""From papers with their authors' keywords to a glossary with its statistics and ranker."""

from .trainer import train

__all__ = ["train"]
