"""The lessons and the glossary: words from data files, numbers from the engines."""
