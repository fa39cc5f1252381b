"""Trained scoring as Python sees it: stored models, and explanations of scores."""
