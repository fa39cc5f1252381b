"""A mirror of MEDLINE as one Parquet data set, kept current as update files arrive."""

from kipfast.corpus.run import Summary, run_corpus

__all__ = ["Summary", "run_corpus"]
