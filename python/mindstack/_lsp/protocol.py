"""Makes pygls answer every request, and leave the buffers to us."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import JsonRPCNotification, RPCMessage

# pygls would keep its own copies, split their lines at more than line ends, and raise for one that is not open.
_OURS = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        for method in _OURS:
            del self.fm.builtin_features[method]

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "method" in data and isinstance(data.get("id"), int | str):
                self._refuse(data["id"], types.ErrorCodes.InvalidParams, "its parameters are malformed")
            return JsonRPCNotification("$/malformed", self.VERSION, None)

    def handle_message(self, message: RPCMessage) -> None:
        method, has_begun = getattr(message, "method", None), self._workspace is not None
        if method in (None, types.EXIT) or (not self._shutdown and has_begun != (method == types.INITIALIZE)):
            super().handle_message(message)
        elif (request := getattr(message, "id", None)) is None:
            return
        elif has_begun:
            reason = "the server has shut down" if self._shutdown else "the server is initialized already"
            self._refuse(request, types.ErrorCodes.InvalidRequest, reason)
        else:
            self._refuse(request, types.ErrorCodes.ServerNotInitialized, "'initialize' must come first")

    def _refuse(self, request: int | str, code: int, reason: str) -> None:
        self._send_response(request, error=types.ResponseError(code, f"The request is refused: {reason}."))
