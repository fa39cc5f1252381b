"""The compiled core: one stage to a module, no I/O, and no GIL while it works."""
