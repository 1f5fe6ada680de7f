excludedimports = ["tensorflow", "torch", "transformers"]
