"""One module a topic, each with `CONCEPTS` and `deal`."""
