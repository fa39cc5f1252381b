"""kipfast: the KIP keyphrase extractor."""
