"""English: normal forms and tags. The rules are data here, and the core runs them."""
