"""A mock webhook receiver on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver:
    def __init__(self, tls=None):
        self.requests = []  # (headers, body)
        self.answers = []  # (status, headers, body), used up in turn; then `answer`
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                receiver.requests.append((self.headers, sent))
                status, headers, body = (
                    receiver.answers.pop(0) if receiver.answers else receiver.answer(self, sent)
                )
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_PATCH = do_DELETE = do_POST  # noqa: N815

            def log_message(self, *args):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/hook"
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
            self.url = f"https://localhost:{self.server.server_port}/hook"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, request, body):
        return 204, {}, b""

    @property
    def bodies(self):
        return [json.loads(body) for _headers, body in self.requests]

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
