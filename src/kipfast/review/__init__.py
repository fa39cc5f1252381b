"""The review page: the papers' personalisation screen, served to a local browser."""
