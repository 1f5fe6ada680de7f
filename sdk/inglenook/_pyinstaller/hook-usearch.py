excludedimports = ["matplotlib", "networkx"]
