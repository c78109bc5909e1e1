"""The program's version."""


def version() -> str:
    from importlib import metadata

    return metadata.version("woundbox")
