"""Pictures of one colour, and Foundry's pack with some."""

import io
from zipfile import ZipFile

from PIL import Image

from kibitz.kit.pack_export import as_files
from support.examples import example

RED, BLUE = (220, 20, 30), (20, 40, 220)


def picture(colour=RED, kind="PNG", size=(90, 60), mode="RGB", **how):
    Image.new("RGB", size, colour).convert(mode).save(data := io.BytesIO(), kind, **how)
    return data.getvalue()


def is_near(found, colour):
    return all(abs(a - b) < 14 for a, b in zip(found, colour, strict=False))


def art_of(face):
    """The colour in the middle of a classic face's picture."""
    return face.getpixel((face.width // 2, face.height // 3))


def illustrated_foundry():
    """Its Scrap is red, its back is blue, and its Cog says far too much."""
    files = as_files(example("foundry"))
    files["starters.csv"] = files["starters.csv"].replace(b"[rock]", b"Old Scrap.PNG")
    long = b"Then say <b>so</b> & wait. " * 40
    cogs_text = b"'+{coins} [coin], +{plays} play\""
    files["wares.csv"] = files["wares.csv"].replace(cogs_text, long + b'"')
    return files | {"art/old scrap.png": picture(), "back.jpg": picture(BLUE, "JPEG")}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(f"My pack/{name}", content)
    return data.getvalue()
