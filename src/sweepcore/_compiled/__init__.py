"""The compiled twin. `twin` gathers its functions."""
