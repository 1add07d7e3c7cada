"""Discord adapters, one cog a feature: read the interaction, call a service, send the result."""
