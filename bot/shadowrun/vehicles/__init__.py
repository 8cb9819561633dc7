"""Drivers and passengers, vehicle tests, ramming, crashes and chases."""
