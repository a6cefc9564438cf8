"""The public names are a promise. `interface.txt` lists them, and may only gain lines.

`UPDATE_DOCS=1 pytest` adds those that are new.
"""

import dataclasses
import inspect
import os
from pathlib import Path

import upstar


def public(owner):
    return [(name, getattr(owner, name)) for name in dir(owner) if not name.startswith("_")]


def members(kind):
    return [it for it in public(kind) if not hasattr(Exception, it[0])]


def parameters(function):
    signature = inspect.signature(function)
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    return str(inspect.Signature(bare))


def lines():
    for name, item in public(upstar):
        if inspect.isclass(item):
            yield name
            for member, it in members(item):
                yield f"{name}.{member}{parameters(it) if inspect.isroutine(it) else ''}"
        else:
            yield name + parameters(item)


def test_the_interface_is_as_listed():
    path = Path(__file__).with_name("interface.txt")
    if os.environ.get("UPDATE_DOCS") and set(path.read_text("utf-8").splitlines()) <= set(lines()):
        path.write_text("".join(f"{line}\n" for line in lines()), "utf-8")
    assert list(lines()) == path.read_text("utf-8").splitlines()


def test_each_item_is_documented():
    for name, item in public(upstar):
        assert item.__doc__, name
        if inspect.isclass(item):
            fields = dataclasses.fields(item) if dataclasses.is_dataclass(item) else ()
            for member, it in members(item):
                assert it.__doc__ or member in [field.name for field in fields], (name, member)
