"""Proofs that are checked without the engine."""

import os
import uuid
from dataclasses import dataclass
from pathlib import Path

from upstar import _engine
from upstar._limits import Call


@dataclass(frozen=True, repr=False, slots=True)
class Certificate:
    """A claim with its proof, as the JSON that `upstar verify` reads.

    `period`, `quotient` and `solve` give one if asked with `certificate=True`.
    """

    json: str

    def __post_init__(self) -> None:
        _engine.claim(self.json)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Certificate":
        """Reads a file. Whether its claim is true is for `verify` to say."""
        return cls(Path(path).read_text(encoding="utf-8-sig"))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, whole or not at all."""
        draft = Path(path).with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            draft.write_text(self.json + "\n", encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @property
    def claim(self) -> str:
        """What it claims, as a sentence."""
        return _engine.claim(self.json)

    def verify(self) -> bool:
        """Checks the claim from the rules alone. A false one raises `ValueError`, with why."""
        with Call() as call:
            reason = _engine.verify(self.json, call)
        if reason is not None:
            raise ValueError(f"the certificate is invalid: {reason}")
        return True

    def __repr__(self) -> str:
        return f"Certificate: {self.claim}"


def certificate_in(result: dict[str, str | None]) -> Certificate | None:
    json = result.get("certificate")
    return None if json is None else Certificate(json)
