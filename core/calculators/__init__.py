"""One package a calculator, listed in `registry`. Its `__init__` declares the options and stays light."""
