"""Learning from papers' MeSH headings: which sense a term has, and which headings a text gets."""

FEWEST_PAPERS = 2000
