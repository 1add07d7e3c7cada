"""One module a calculator: typed options in, a report out."""
