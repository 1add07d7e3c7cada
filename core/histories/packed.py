"""A value on its way from one worker to another."""

import pickle
import zlib
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

T = TypeVar("T")


@dataclass(frozen=True)
class Packed(Generic[T]):
    """The bot only passes it on, so thousands of hands cost it little time or memory. It is never stored."""

    data: bytes

    def unpack(self) -> T:
        return cast(T, pickle.loads(zlib.decompress(self.data)))


def pack(value: T) -> Packed[T]:
    return Packed(zlib.compress(pickle.dumps(value), 1))
