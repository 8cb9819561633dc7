"""SQLite persistence. No other package contains SQL."""
