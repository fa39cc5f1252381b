"""The extractors that quality.py compares with. Each turns texts into ranked lists of phrases."""

import math
import re
from collections import Counter
from functools import cache

TOP_N = 20  # enough to leave ten once phrases with equal stems are merged


def yake(papers):
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan="en", top=TOP_N)
    return lambda texts: [[p for p, _ in extractor.extract_keywords(text)] for text in texts]


def yake_rust(papers):
    from yake_rust import Yake

    extractor = Yake(language="en")
    return lambda texts: [[p for p, _ in extractor.get_n_best(text, n=TOP_N)] for text in texts]


def nyansasua(papers):
    from cire import Extractor

    extractor = Extractor(language="en", algorithm="tfidf", top_k=TOP_N)
    return lambda texts: [[phrase.text for phrase in extractor.extract(text)] for text in texts]


def keybert(papers):
    """Its defaults, on one thread. It embeds each word once for all the texts of a call."""
    import torch
    from keybert import KeyBERT
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    model = KeyBERT(SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu"))
    return lambda texts: [
        [phrase for phrase, _ in found] for found in model.extract_keywords(texts, top_n=TOP_N)
    ]


class Kea:
    """Our implementation of Kea (Witten et al. 1999): naive Bayes over TF-IDF and first position.

    Features are cut into bins of equal frequency, where the original chooses cuts by entropy.
    """

    LONGEST = 3
    BINS = 20
    LEAST_COUNT_IN_A_LONG_TEXT = 2
    LONG_TEXT = 1000  # words

    def __init__(self, papers):
        from nltk.stem.porter import PorterStemmer
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
        from sklearn.naive_bayes import CategoricalNB
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import KBinsDiscretizer

        self.stem, self.stop_words = cache(PorterStemmer().stem), ENGLISH_STOP_WORDS
        found = [self.candidates(paper.text) for paper in papers]
        self.papers = len(papers)
        self.frequencies = Counter(key for candidates in found for key in candidates)
        rows, labels = [], []
        for paper, candidates in zip(papers, found, strict=True):
            wanted = {tuple(map(self.stem, phrase.lower().split())) for phrase in paper.keyphrases}
            rows += self.features(candidates, itself=1)
            labels += [key in wanted for key in candidates]
        bins = KBinsDiscretizer(self.BINS, encode="ordinal", strategy="quantile", subsample=None)
        self.model = make_pipeline(bins, CategoricalNB()).fit(rows, labels)

    def candidates(self, text):
        """Stems -> (text, share of the words, first position), within punctuation."""
        runs = [run.split() for run in re.split(r"[^\w\s-]|\n\n|\s-\s", text.lower())]
        first, counts, length = {}, Counter(), 0
        for words in runs:
            stems = tuple(map(self.stem, words))
            edges = [len(w) > 2 and w not in self.stop_words and not w.isdigit() for w in words]
            for start in range(len(words)):
                for end in range(start + 1, min(start + self.LONGEST, len(words)) + 1):
                    if edges[start] and edges[end - 1]:
                        counts[stems[start:end]] += 1
                        first.setdefault(stems[start:end], (words[start:end], length + start))
            length += len(words)
        least = self.LEAST_COUNT_IN_A_LONG_TEXT if length > self.LONG_TEXT else 1
        return {
            key: (" ".join(words), counts[key] / length, position / length)
            for key, (words, position) in first.items()
            if counts[key] >= least
        }

    def features(self, candidates, itself=0):
        return [
            (share * math.log2((self.papers + 1) / (self.frequencies[key] - itself + 1)), position)
            for key, (_, share, position) in candidates.items()
        ]

    def rank(self, text):
        if not (candidates := self.candidates(text)):
            return []
        rows = self.features(candidates)
        chances = self.model.predict_proba(rows)[:, 1]
        phrases = [phrase for phrase, _, _ in candidates.values()]
        ranked = sorted(zip(chances, rows, phrases, strict=True), reverse=True)
        return [phrase for _, _, phrase in ranked[:TOP_N]]

    def __call__(self, texts):
        return list(map(self.rank, texts))


PEERS = {
    "Kea": Kea,
    "yake-rust": yake_rust,
    "nyansasua": nyansasua,
    "KeyBERT": keybert,
    "YAKE": yake,
}
"""Each takes training papers, which only Kea uses."""
