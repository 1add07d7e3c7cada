"""What every cog shares: replying, routing buttons and forms, and rendering messages."""
