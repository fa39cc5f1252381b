"""Stand-ins for YAKE, KeyBERT and rake-nltk: their calls and result shapes, KIP's keyphrases."""
