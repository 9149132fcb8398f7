"""Messages on a socket: a kind, a length, and JSON or plain bytes."""

import json
import socket
import struct
from typing import Any

REQUEST, ACCEPTED, OUTDATED, RESULT, NOTICE, TASK, ADVANCE, TASK_END, FAILED, DONE = range(10)
_HEAD = struct.Struct("!B?Q")


def send(connection: socket.socket, kind: int, value: Any = None) -> None:
    plain = isinstance(value, bytes)
    body = value if plain else json.dumps(value).encode()
    connection.sendall(_HEAD.pack(kind, plain, len(body)) + body)


def receive(connection: socket.socket) -> tuple[int, Any]:
    kind, plain, size = _HEAD.unpack(_read(connection, _HEAD.size))
    body = _read(connection, size)
    return kind, body if plain else json.loads(body)


def _read(connection: socket.socket, size: int) -> bytes:
    pieces = []
    while size:
        pieces.append(connection.recv(min(size, 1 << 20)))
        if not pieces[-1]:
            raise ConnectionResetError
        size -= len(pieces[-1])
    return b"".join(pieces)
