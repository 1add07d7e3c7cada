"""Shove, call or fold, graded by the push/fold solver: what three topics and hand review share."""
