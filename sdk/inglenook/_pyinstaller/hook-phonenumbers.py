from PyInstaller.utils.hooks import collect_submodules

# Only these are loaded by name. The usual hook also takes 40 MB of place and carrier names.
hiddenimports = [
    *collect_submodules("phonenumbers.data"),
    *collect_submodules("phonenumbers.shortdata"),
]
