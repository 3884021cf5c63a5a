"""An OpenAI-compatible server on loopback that answers from a script and remembers its requests.

Import the `chat_server` fixture, and set its `script`: a list of replies, whose last one repeats,
or a function from a `Request` to a reply. A reply is the model's text, a dict to send as its
JSON, or a whole `Response`.
"""

import json
import os
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread

import pytest

USAGE = {"prompt_tokens": 100, "completion_tokens": 10}


@dataclass
class Request:
    path: str
    headers: Message
    body: dict

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][-1]["content"]

    @property
    def data(self):
        """The JSON at the start of the user's message."""
        return json.JSONDecoder().raw_decode(self.user)[0]


@dataclass
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(content, finish_reason="stop", usage=USAGE):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return Response({"choices": [choice], **({"usage": usage} if usage else {})})


def refusal(status, message, wait="0.001", **fields):
    return Response({"error": {"message": message, **fields}}, status, {"Retry-After": wait})


class ChatServer(ThreadingHTTPServer):
    def __init__(self, script=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._lock = Lock()

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def answer(self, request):
        with self._lock:
            number = len(self.requests)
            self.requests.append(request)
        script = self.script
        reply = script(request) if callable(script) else script[min(number, len(script) - 1)]
        if isinstance(reply, Response):
            return reply
        return completion(reply if isinstance(reply, str) else json.dumps(reply))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.answer(Request(self.path, self.headers, body))
        is_page = isinstance(response.body, str)
        content = (response.body if is_page else json.dumps(response.body)).encode()
        self.send_response(response.status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.send_header("Content-Length", str(len(content)))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def chat_server(monkeypatch):
    """Without the user's keys, a mistake in a test cannot reach a provider."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "GEMINI_", "GOOGLE_API_", "ANTHROPIC_")):
            monkeypatch.delenv(name)
    with ChatServer() as server:
        yield server
