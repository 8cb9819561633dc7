"""Infrastructure shared by all commands: options, replies, buttons and error handling."""
