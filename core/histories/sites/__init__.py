"""One reader for each layout. A reader only writes down what its file says; `replay` checks it."""
