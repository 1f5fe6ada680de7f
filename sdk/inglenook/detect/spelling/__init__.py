"""The many ways in which one name is written: accents, scripts, look-alikes and case endings."""
