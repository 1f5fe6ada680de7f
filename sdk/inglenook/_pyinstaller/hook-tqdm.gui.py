excludedimports = ["matplotlib"]
