"""Small documents of each format."""

import io

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

BOILER = """\
# Boiler

The boiler in the cellar is serviced every October by Müller & Söhne.

## Faults

### Low pressure

If the gauge shows under one bar, top the system up with the blue valve.

1. Turn the boiler off.
2. Open the valve — slowly.

| code | meaning |
| --- | --- |
| F22 | too little water |

```sh
# not a heading
reset --now
```
"""


def pdf(*pages, password=None):
    writer = PdfWriter()
    for text in pages:
        page = writer.add_blank_page(600, 800)
        font = _named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"))
        font[NameObject("/BaseFont")] = NameObject("/Helvetica")
        page[NameObject("/Resources")] = _named(Font=_named(F=font))
        lines = " T* ".join(f"({line}) Tj" for line in text.splitlines())
        content = ContentStream(None, None)
        content.set_data(f"BT /F 10 Tf 14 TL 20 700 Td {lines} ET".encode())
        page.replace_contents(content)
        page.compress_content_streams()
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def _named(**entries):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
