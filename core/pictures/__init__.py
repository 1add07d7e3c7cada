"""PNG bytes from core values."""
