"""A web server on this machine, for downloads."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


@contextmanager
def serving(path, contents, faults):
    """Yields its address. It spoils one download with each of `faults`, and then serves whole."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fault = faults.pop(0) if faults else ""
            if fault == "missing" or unquote(self.path) != f"/{path}":
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(contents)))
            self.end_headers()
            spoilt = {"cut": contents[: len(contents) // 2], "corrupt": contents[::-1]}
            self.wfile.write(spoilt.get(fault, contents))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
