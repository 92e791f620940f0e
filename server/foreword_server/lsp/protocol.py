"""Dispatch on top of pygls: every request gets an answer, and nothing typed reaches a log.

Our handlers are called directly. That leaves out pygls's own document store, which can diverge
from the editor's text, and its bookkeeping, which costs more than a prediction does.
"""

import json
import sys
import traceback
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, EnumType
from typing import Any

from lsprotocol import types
from lsprotocol.types import ErrorCodes
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, default_converter

from foreword.errors import ForewordError

_HEADER = b"Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n"
_LEFT_TO_PYGLS = (types.INITIALIZE, types.INITIALIZED)


class Protocol(LanguageServerProtocol):
    guard: AbstractContextManager[None] = nullcontext()
    """Held while a message is handled."""
    raw_params: Any = None
    """Those of the message being handled, with the fields that LSP's types lack."""

    def __init__(self, server: Any, converter: Any) -> None:
        super().__init__(server, converter)
        self._as_json = converter.unstructure
        self._has_started = self._has_ended = False

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Put off until `handle_message`, where a request with bad parameters can be answered."""
        return data

    def handle_message(self, message: Any) -> None:
        if not isinstance(message, dict) or not isinstance(message.get("id"), int | str | None):
            self.refuse(None, ErrorCodes.InvalidRequest, "not a JSON-RPC message")
            return
        request_id = message.get("id") if "method" in message else None
        try:
            with self.guard:
                self._dispatch(message, request_id)
            return
        except JsonRpcException as error:
            code, reason = error.code, error.message
        except ForewordError as error:
            code, reason = types.LSPErrorCodes.RequestFailed, str(error)
        except BrokenPipeError:
            raise
        except Exception as error:
            code, reason = ErrorCodes.InternalError, report_fault(error)
        if request_id is not None:
            self.refuse(request_id, code, reason)

    def refuse(self, request_id: int | str | None, code: int, reason: str) -> None:
        self._answer(request_id, error={"code": code, "message": reason})

    def _answer(self, request_id: int | str | None, **outcome: Any) -> None:
        answer = {"jsonrpc": self.VERSION, "id": request_id, **outcome}
        body = json.dumps(answer, default=self._as_json).encode()
        assert self.writer
        self.writer.write(_HEADER % len(body) + body)

    def _dispatch(self, message: dict[str, Any], request_id: int | str | None) -> None:
        method = message.get("method", "")
        if message.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            raise JsonRpcException("not a JSON-RPC 2.0 message", ErrorCodes.InvalidRequest)
        if self._has_ended and method != types.EXIT:
            raise JsonRpcException("the server is shutting down", ErrorCodes.InvalidRequest)
        if not self._has_started and method not in (types.INITIALIZE, types.EXIT):
            raise JsonRpcException("initialize comes first", ErrorCodes.ServerNotInitialized)
        if method and method not in self.fm.features and method not in self.fm.builtin_features:
            raise JsonRpcException(f"{method} is not supported", ErrorCodes.MethodNotFound)
        if method and request_id is None:
            message.pop("id", None)
        if method and not self.get_message_type(method):
            message.setdefault("params", None)  # pygls insists on them outside LSP's own methods.
        try:
            structured = super().structure_message(message)
        except JsonRpcException:
            raise JsonRpcException("invalid parameters", ErrorCodes.InvalidParams) from None
        if method in self.fm.features and method not in _LEFT_TO_PYGLS:
            self.raw_params = message.get("params")
            result = self.fm.features[method](structured.params)
            if request_id is not None:
                self._answer(request_id, result=result)
        elif request_id is not None and not hasattr(structured, "id"):
            raise JsonRpcException(f"{method} is not a request", ErrorCodes.InvalidRequest)
        else:
            self._has_started |= method == types.INITIALIZE
            self._has_ended |= method == types.SHUTDOWN
            super().handle_message(structured)


def lenient_converter() -> Any:
    """Lets an unknown value of any enumeration through as it is, as LSP asks."""

    def structure(value: Any, kind: type[Enum]) -> Any:
        try:
            return kind(value)
        except ValueError:
            return value

    converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in types.ALL_TYPES_MAP.values():
        if isinstance(kind, EnumType):
            converter.register_structure_hook(kind, structure)
    return converter


def report_fault(error: BaseException) -> str:
    """Log where a bug struck, but not the error's message, which could quote the writer's text."""
    summary = f"internal error: {type(error).__name__}"
    print(
        f"foreword: {summary}", *traceback.format_tb(error.__traceback__), sep="\n", file=sys.stderr
    )
    return summary
