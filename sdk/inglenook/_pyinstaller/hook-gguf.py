excludedimports = ["mistral_common", "requests", "sentencepiece", "transformers"]
