"""The process: command line, settings, Discord client, scheduler and worker pool."""
