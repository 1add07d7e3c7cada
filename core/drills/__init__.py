"""The scenario type, the grader and the topics."""
