"""One package a feature, each with its own service, store, messages and rules."""
