"""Success, opposed, teamwork and extended tests."""
