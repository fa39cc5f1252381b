"""KIP in plain Python: the oracle for the core. It reads the tries, never the derived tables."""
