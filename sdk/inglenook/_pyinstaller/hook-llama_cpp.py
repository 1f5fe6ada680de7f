from PyInstaller.utils.hooks import collect_dynamic_libs

# ctypes loads them from llama_cpp/lib. The versioned ones that they link to then follow.
binaries = collect_dynamic_libs("llama_cpp")
excludedimports = ["huggingface_hub", "openai", "transformers"]
