from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# These are collected only for an app that imports them.
_PROGRAMS = {"__main__", "_pyinstaller", "cli", "serve"}

hiddenimports = [
    *collect_submodules("inglenook", lambda name: _PROGRAMS.isdisjoint(name.split(".")[1:2])),
    "anyascii._data",
    # Without these an IBAN's national checks are skipped, silently.
    *(f"stdnum.{country}.iban" for country in ("be", "es", "me", "no")),
]
datas = [
    *collect_data_files("inglenook", excludes=["**/README.md"]),
    *collect_data_files("anyascii"),
    *collect_data_files("py3langid"),
    *copy_metadata("inglenook", recursive=True),  # versions, and every dependency's licence
]
