"""Statistics, exports and charts: slow work that runs off the event loop."""
